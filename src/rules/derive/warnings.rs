//! Rules that can never apply, ends that can never occur, and conditions that can never fail.

use super::Symmetry;
use super::domains::Domains;
use crate::rules::ground::{Ground, Role, Use};
use crate::rules::source::Fault;

/// `identity` is the symmetry that changes nothing.
pub(in crate::rules) fn never_applying(ground: &Ground, identity: &Symmetry, uses: &[Use]) -> Vec<Fault> {
    let possible = Domains::of(ground, std::slice::from_ref(identity)).possible(ground);
    let idle =
        uses.iter().filter(|used| !used.conditions.iter().any(|condition| possible[condition.index()]));
    let warning = |used: &Use| match used.role {
        Role::End => used.span.fault(
            "this end can never occur",
            "see that the board has room for it, and that play can bring it about",
        ),
        Role::CellTest => used.span.fault(
            "this always holds, since some cell meets it",
            "put it in the pattern, as in `(me on far)`; or after a step, write `here on far`",
        ),
        Role::Rewrite => used.span.fault(
            "this rule can never apply",
            "see that it fits on the board, and that its pieces can get there",
        ),
    };
    idle.map(warning).collect()
}
