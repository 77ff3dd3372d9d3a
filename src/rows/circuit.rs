//! Conditions as gates, arranged so that as much as possible depends on one half of the board alone.

use std::collections::HashMap;

/// The halves of the board, as places in arrays.
pub(crate) const INNER: usize = 0;
pub(crate) const OUTER: usize = 1;

/// A gate's place in its circuit. Its inputs come before it.
pub(crate) type Node = usize;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Gate {
    Holds { cell: usize, piece: u8 },
    Not(Node),
    All(Vec<Node>),
    Any(Vec<Node>),
}

impl Gate {
    pub(super) fn inputs(&self) -> &[Node] {
        match self {
            Self::Holds { .. } => &[],
            Self::Not(input) => std::slice::from_ref(input),
            Self::All(inputs) | Self::Any(inputs) => inputs,
        }
    }
}

/// The cells that a gate depends on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    Constant,
    Half(usize),
    Mixed,
}

/// Gates, of which no two are the same.
#[derive(Clone)]
pub(super) struct Circuit {
    /// The inner cells are those below this.
    split: usize,
    pub(super) gates: Vec<Gate>,
    pub(super) scopes: Vec<Scope>,
    known: HashMap<Gate, Node>,
    bounds: HashMap<(Node, usize, bool), Node>,
}

impl Circuit {
    pub(super) const NEVER: Node = 0;
    pub(super) const ALWAYS: Node = 1;

    pub(super) fn new(split: usize) -> Self {
        let (gates, scopes) = (vec![Gate::Any(Vec::new()), Gate::All(Vec::new())], vec![Scope::Constant; 2]);
        Self { split, known: gates.iter().cloned().zip(0..).collect(), gates, scopes, bounds: HashMap::new() }
    }

    fn add(&mut self, gate: Gate) -> Node {
        if let Some(&node) = self.known.get(&gate) {
            return node;
        }
        let scope = match gate {
            Gate::Holds { cell, .. } => Scope::Half(usize::from(cell >= self.split)),
            _ => (gate.inputs().iter().map(|&input| self.scopes[input]))
                .reduce(|one, other| if one == other { one } else { Scope::Mixed })
                .unwrap_or(Scope::Constant),
        };
        self.known.insert(gate.clone(), self.gates.len());
        self.gates.push(gate);
        self.scopes.push(scope);
        self.gates.len() - 1
    }

    pub(super) fn holds(&mut self, cell: usize, piece: u8) -> Node {
        self.add(Gate::Holds { cell, piece })
    }

    pub(super) fn not(&mut self, node: Node) -> Node {
        match (node, &self.gates[node]) {
            (Self::NEVER, _) => Self::ALWAYS,
            (Self::ALWAYS, _) => Self::NEVER,
            (_, Gate::Not(input)) => *input,
            _ => self.add(Gate::Not(node)),
        }
    }

    pub(super) fn all(&mut self, inputs: impl IntoIterator<Item = Node>) -> Node {
        self.join(true, inputs.into_iter().collect())
    }

    pub(super) fn any(&mut self, inputs: impl IntoIterator<Item = Node>) -> Node {
        self.join(false, inputs.into_iter().collect())
    }

    /// A gate with at most one input from each half alone.
    fn join(&mut self, is_all: bool, inputs: Vec<Node>) -> Node {
        let decisive = if is_all { Self::NEVER } else { Self::ALWAYS };
        if inputs.contains(&decisive) {
            return decisive;
        }
        let [inner, outer, mut joined] = self.by_scope(is_all, &inputs);
        for half in [inner, outer].into_iter().filter(|half| !half.is_empty()) {
            joined.push(self.plain(is_all, half));
        }
        self.plain(is_all, joined)
    }

    /// Sorts inputs into inner, outer and mixed ones, opening any mixed gate of the same kind.
    fn by_scope(&self, is_all: bool, inputs: &[Node]) -> [Vec<Node>; 3] {
        let mut sorted = [Vec::new(), Vec::new(), Vec::new()];
        for input in inputs {
            let opened = match (&self.gates[*input], self.scopes[*input], is_all) {
                (Gate::All(inputs), Scope::Mixed, true) | (Gate::Any(inputs), Scope::Mixed, false) => inputs,
                _ => std::slice::from_ref(input),
            };
            for &node in opened {
                match self.scopes[node] {
                    Scope::Constant => {}
                    Scope::Half(half) => sorted[half].push(node),
                    Scope::Mixed => sorted[2].push(node),
                }
            }
        }
        sorted
    }

    fn plain(&mut self, is_all: bool, mut inputs: Vec<Node>) -> Node {
        inputs.sort_unstable();
        inputs.dedup();
        match inputs[..] {
            [only] => only,
            _ => self.add(if is_all { Gate::All(inputs) } else { Gate::Any(inputs) }),
        }
    }

    /// What a node asks beyond anything that it asks of each half alone.
    pub(super) fn mixed_factor(&mut self, node: Node) -> Node {
        let [_, _, mixed] = self.by_scope(true, &[node]);
        self.plain(true, mixed)
    }

    /// A gate on one half that is true only where the node is, whatever the other half holds.
    pub(super) fn surely(&mut self, node: Node, half: usize) -> Node {
        self.bound(node, half, true)
    }

    /// A gate on one half that is true wherever the node is.
    pub(super) fn possibly(&mut self, node: Node, half: usize) -> Node {
        self.bound(node, half, false)
    }

    fn bound(&mut self, node: Node, half: usize, surely: bool) -> Node {
        match self.scopes[node] {
            Scope::Half(other) if other != half => return if surely { Self::NEVER } else { Self::ALWAYS },
            Scope::Constant | Scope::Half(_) => return node,
            Scope::Mixed => {}
        }
        if let Some(&known) = self.bounds.get(&(node, half, surely)) {
            return known;
        }
        let gate = self.gates[node].clone();
        let is_not = matches!(gate, Gate::Not(_));
        let inputs: Vec<Node> =
            gate.inputs().iter().map(|&input| self.bound(input, half, surely != is_not)).collect();
        let bound =
            if is_not { self.not(inputs[0]) } else { self.join(matches!(gate, Gate::All(_)), inputs) };
        self.bounds.insert((node, half, surely), bound);
        bound
    }

    /// A node as it would be if some cells held given pieces. `done` remembers the gates met under the same ones.
    pub(super) fn given(&mut self, node: Node, held: &[(usize, u8)], done: &mut HashMap<Node, Node>) -> Node {
        if let Some(&known) = done.get(&node) {
            return known;
        }
        let gate = self.gates[node].clone();
        let inputs: Vec<Node> = gate.inputs().iter().map(|&input| self.given(input, held, done)).collect();
        let result = match gate {
            Gate::Holds { cell, piece } => match held.iter().find(|one| one.0 == cell) {
                Some(&(_, there)) if there == piece => Self::ALWAYS,
                Some(_) => Self::NEVER,
                None => node,
            },
            _ if inputs == gate.inputs() => node,
            Gate::Not(_) => self.not(inputs[0]),
            _ => self.join(matches!(gate, Gate::All(_)), inputs),
        };
        *done.entry(node).or_insert(result)
    }

    /// How many gates on both halves some roots need. Those are worked out anew for each row.
    pub(super) fn mixed_gates(&self, roots: impl IntoIterator<Item = Node>) -> usize {
        self.cone(roots).into_iter().filter(|&node| self.scopes[node] == Scope::Mixed).count()
    }

    /// The gates that some roots need, themselves included, in order.
    pub(super) fn cone(&self, roots: impl IntoIterator<Item = Node>) -> Vec<Node> {
        let mut is_needed = vec![false; self.gates.len()];
        roots.into_iter().for_each(|root| is_needed[root] = true);
        for node in (0..self.gates.len()).rev() {
            if is_needed[node] {
                self.gates[node].inputs().iter().for_each(|&input| is_needed[input] = true);
            }
        }
        (0..self.gates.len()).filter(|&node| is_needed[node]).collect()
    }
}
