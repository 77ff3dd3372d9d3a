//! From conditions to gates. Counts and connections become plain gates, each half's part first.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::circuit::{Circuit, INNER, Node, OUTER, Scope};
use crate::game::capability::{Condition, Form, Network};

pub(super) struct Lowering<'a> {
    pub(super) circuit: &'a mut Circuit,
    /// By address. Each condition is kept, so that no other can take its address.
    lowered: HashMap<*const Form, (Node, Condition)>,
}

impl<'a> Lowering<'a> {
    pub(super) fn new(circuit: &'a mut Circuit) -> Self {
        Self { circuit, lowered: HashMap::new() }
    }

    pub(super) fn lower(&mut self, condition: &Condition) -> Node {
        if let Some(&(node, _)) = self.lowered.get(&Arc::as_ptr(&condition.0)) {
            return node;
        }
        let parts: Vec<Node> = condition.parts().iter().map(|part| self.lower(part)).collect();
        let node = match &*condition.0 {
            Form::Holds { cell, piece } => self.circuit.holds(*cell, *piece),
            Form::Not(_) => self.circuit.not(parts[0]),
            Form::All(_) => self.circuit.all(parts),
            Form::Any(_) => self.circuit.any(parts),
            Form::AtLeast(count, _) => at_least(self.circuit, *count, &parts),
            Form::Connects(network) => connects(self.circuit, network, &parts),
        };
        self.lowered.insert(Arc::as_ptr(&condition.0), (node, condition.clone()));
        node
    }
}

/// 0 for the inner half, 1 for the outer, and 2 for the rest.
fn rank(circuit: &Circuit, node: Node) -> usize {
    if let Scope::Half(half) = circuit.scopes[node] { half } else { 2 }
}

fn at_least(circuit: &mut Circuit, count: usize, parts: &[Node]) -> Node {
    // A tally has, at each place, the gate for "at least so many".
    let add = |circuit: &mut Circuit, one: &[Node], other: &[Node]| -> Vec<Node> {
        let mut reaches = |sum: usize| {
            let shares = sum.saturating_sub(other.len() - 1)..one.len().min(sum + 1);
            let ways: Vec<Node> = shares.map(|own| circuit.all([one[own], other[sum - own]])).collect();
            circuit.any(ways)
        };
        (0..=count.min(one.len() + other.len() - 2)).map(&mut reaches).collect()
    };
    let mut tallies = [(); 3].map(|()| vec![Circuit::ALWAYS]);
    for &part in parts {
        let tally = &mut tallies[rank(circuit, part)];
        *tally = add(circuit, tally, &[Circuit::ALWAYS, part]);
    }
    let halves = add(circuit, &tallies[INNER], &tallies[OUTER]);
    add(circuit, &halves, &tallies[2]).get(count).copied().unwrap_or(Circuit::NEVER)
}

/// Takes the nodes out one by one. Each hands on to its neighbours what it joins them to, so the last
/// of a group knows every side that the group touches.
fn connects(circuit: &mut Circuit, network: &Network, nodes: &[Node]) -> Node {
    let mut joined = vec![BTreeMap::<usize, Node>::new(); nodes.len()];
    for &[one, other] in network.edges.iter().filter(|[one, other]| one != other) {
        joined[one].insert(other, Circuit::ALWAYS);
        joined[other].insert(one, Circuit::ALWAYS);
    }
    let on_side =
        |node, side: &Vec<usize>| if side.contains(&node) { Circuit::ALWAYS } else { Circuit::NEVER };
    let mut touches: Vec<Vec<Node>> =
        (0..nodes.len()).map(|node| network.sides.iter().map(|side| on_side(node, side)).collect()).collect();
    // Outer nodes that border the inner half go last, since all that they hand on is mixed.
    let mut order: Vec<usize> = (0..nodes.len()).collect();
    order.sort_by_cached_key(|&node| {
        let own = rank(circuit, nodes[node]);
        (own, own != INNER && joined[node].keys().any(|&next| rank(circuit, nodes[next]) != own))
    });
    let mut groups = Vec::new();
    for node in order {
        let (is_true, sides) = (nodes[node], std::mem::take(&mut touches[node]));
        groups.push(circuit.all(sides.iter().copied().chain([is_true])));
        let neighbours = std::mem::take(&mut joined[node]);
        for (&one, &way_in) in &neighbours {
            joined[one].remove(&node);
            let onward = neighbours.iter().filter(|&(&other, _)| other != one);
            let mut widen = |known: &mut Node, way_out: Node| {
                let through = circuit.all([way_in, is_true, way_out]);
                *known = circuit.any([*known, through]);
            };
            onward.for_each(|(&other, &out)| widen(joined[one].entry(other).or_insert(Circuit::NEVER), out));
            touches[one].iter_mut().zip(&sides).for_each(|(known, &out)| widen(known, out));
        }
    }
    circuit.any(groups)
}
