//! Formulas over the cells of a board.

use std::ops::Not;
use std::sync::Arc;

/// Something that is true or false of a board. Clones share their parts, and a shared part is worked out once.
///
/// ```
/// use retrograde::game::capability::Condition;
///
/// let line = Condition::all([0, 1, 2].map(|cell| Condition::holds(cell, 1)));
/// assert!(line.is_true_of(&[1, 1, 1]));
/// assert!((!line).is_true_of(&[1, 2, 1]));
/// ```
#[derive(Debug, Clone)]
pub struct Condition(pub(crate) Arc<Form>);

#[derive(Debug)]
pub(crate) enum Form {
    Holds { cell: usize, piece: u8 },
    Not(Condition),
    All(Vec<Condition>),
    Any(Vec<Condition>),
    AtLeast(usize, Vec<Condition>),
    Connects(Network),
}

/// The arguments of [`Condition::connects`].
#[derive(Debug)]
pub(crate) struct Network {
    pub(crate) nodes: Vec<Condition>,
    pub(crate) edges: Vec<[usize; 2]>,
    pub(crate) sides: Vec<Vec<usize>>,
}

impl Condition {
    /// The cell holds this piece. An empty cell holds a piece like any other, usually 0.
    pub fn holds(cell: usize, piece: u8) -> Self {
        Self(Form::Holds { cell, piece }.into())
    }

    /// All of these are true, as they are if there are none.
    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        Self(Form::All(parts.into_iter().collect()).into())
    }

    /// One or more of these are true.
    pub fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        Self(Form::Any(parts.into_iter().collect()).into())
    }

    /// At least `count` of these are true.
    pub fn at_least(count: usize, parts: impl IntoIterator<Item = Self>) -> Self {
        Self(Form::AtLeast(count, parts.into_iter().collect()).into())
    }

    /// One connected group of true nodes has a node on every side. Edges and sides name nodes by their places.
    ///
    /// # Panics
    /// If an edge or a side names a node that is not there.
    pub fn connects(nodes: Vec<Self>, edges: Vec<[usize; 2]>, sides: Vec<Vec<usize>>) -> Self {
        let mut named = edges.iter().flatten().chain(sides.iter().flatten());
        assert!(named.all(|&node| node < nodes.len()), "an edge or a side names a node that is not there");
        Self(Form::Connects(Network { nodes, edges, sides }).into())
    }

    /// Whether it is true of a board, given as the piece in each cell.
    pub fn is_true_of(&self, board: &[u8]) -> bool {
        let is_true = |part: &Self| part.is_true_of(board);
        match &*self.0 {
            Form::Holds { cell, piece } => board.get(*cell) == Some(piece),
            Form::Not(part) => !is_true(part),
            Form::All(parts) => parts.iter().all(is_true),
            Form::Any(parts) => parts.iter().any(is_true),
            Form::AtLeast(count, parts) => parts.iter().filter(|part| is_true(part)).count() >= *count,
            Form::Connects(network) => network.is_joined(network.nodes.iter().map(is_true).collect()),
        }
    }

    /// Its truth, if that plainly depends on no cell.
    pub(crate) fn constant(&self) -> Option<bool> {
        let decided_by = |decisive: bool| {
            let parts: Vec<Option<bool>> = self.parts().iter().map(Self::constant).collect();
            if parts.contains(&Some(decisive)) {
                Some(decisive)
            } else {
                (!parts.contains(&None)).then_some(!decisive)
            }
        };
        match &*self.0 {
            Form::Not(part) => part.constant().map(|truth| !truth),
            Form::All(_) => decided_by(false),
            Form::Any(_) => decided_by(true),
            Form::Holds { .. } | Form::AtLeast(..) | Form::Connects(_) => None,
        }
    }

    /// The conditions that this one is made of.
    pub(crate) fn parts(&self) -> &[Self] {
        match &*self.0 {
            Form::Holds { .. } => &[],
            Form::Not(part) => std::slice::from_ref(part),
            Form::All(parts) | Form::Any(parts) | Form::AtLeast(_, parts) => parts,
            Form::Connects(network) => &network.nodes,
        }
    }
}

impl Not for Condition {
    type Output = Self;

    fn not(self) -> Self {
        Self(Form::Not(self).into())
    }
}

impl Network {
    fn is_joined(&self, mut unvisited: Vec<bool>) -> bool {
        while let Some(first) = unvisited.iter().position(|&is_true| is_true) {
            let (mut group, mut visited) = (vec![first], 0);
            unvisited[first] = false;
            while let Some(&node) = group.get(visited) {
                let touching = self.edges.iter().filter(|edge| edge.contains(&node)).flatten();
                group.extend(touching.filter(|&&next| std::mem::take(&mut unvisited[next])));
                visited += 1;
            }
            if self.sides.iter().all(|side| side.iter().any(|node| group.contains(node))) {
                return true;
            }
        }
        false
    }
}
