//! A list of ends, compiled.

use super::condition::{Cases, Compiler, Test, Tests};
use crate::game::Outcome;
use crate::rules::ground::End;
use crate::rules::packing::State;

#[derive(Debug)]
pub(in crate::rules) struct Ends {
    /// What every end asks for, such as that the board is full.
    gate: Test,
    cases: Cases,
    /// For each case, its outcome and its reason.
    outcomes: Vec<(Outcome, usize)>,
}

impl Ends {
    pub(in crate::rules) fn new<const W: usize>(compiler: &mut Compiler<W>, ends: &[End]) -> Self {
        let formulas = compiler.formulas;
        let lists: Vec<_> = ends.iter().map(|end| formulas.conjuncts(end.condition)).collect();
        let mut shared = if lists.len() > 1 { lists[0].clone() } else { Vec::new() };
        shared.retain(|part| lists.iter().all(|list| list.binary_search(part).is_ok()));
        let (mut cases, mut outcomes) = (Vec::new(), Vec::new());
        for (mut list, end) in lists.into_iter().zip(ends) {
            list.retain(|part| shared.binary_search(part).is_err());
            match list[..] {
                [only] => {
                    cases.extend(formulas.disjuncts(only).into_iter().map(|case| formulas.conjuncts(case)))
                }
                _ => cases.push(list),
            }
            outcomes.resize(cases.len(), (end.winner.map_or(Outcome::Draw, Outcome::Winner), end.reason));
        }
        Self { gate: compiler.all(shared), cases: compiler.cases(&cases), outcomes }
    }

    #[inline(always)]
    pub(in crate::rules) fn first<const W: usize>(
        &self,
        tests: &Tests<W>,
        state: &State<W>,
    ) -> Option<(Outcome, usize)> {
        if !tests.holds(self.gate, state) {
            return None;
        }
        self.cases.first(tests, state).map(|case| self.outcomes[case])
    }
}
