//! Laying a pattern on the board: from each cell, in each direction, with each number of repeats.

use std::rc::Rc;

use super::Formula;
use super::evaluate::{Grounder, Scope};
use crate::rules::board::{Heading, Slot};
use crate::rules::limits::MOST_NESTING;
use crate::rules::source::{Checked, Span};
use crate::rules::syntax::tree::{Item, Part, Pattern};

/// One way in which a pattern can lie.
#[derive(Clone, Default)]
pub(super) struct Match<'a> {
    /// Each cell, the item that lies on it, and what that asks.
    pub cells: Vec<(Slot, &'a Item, Formula)>,
    /// How often each part that repeats does.
    pub repeats: Vec<usize>,
    pub is_shape: bool,
}

/// A pattern with its expressions evaluated.
pub(super) struct Laid<'a> {
    pattern: &'a Pattern,
    headings: Option<Vec<Heading>>,
    parts: Vec<LaidPart<'a>>,
}

struct LaidPart<'a> {
    part: &'a Part,
    times: std::ops::RangeInclusive<usize>,
    regions: Vec<Rc<[Formula]>>,
}

/// The search for a pattern's matches along one ray.
struct Search<'s, 'a> {
    ray: &'s [Slot],
    must_reach_end: bool,
    so_far: Match<'a>,
    found: &'s mut Vec<Match<'a>>,
    span: Span,
}

impl<'a> Grounder<'a> {
    pub(super) fn lay(&mut self, pattern: &'a Pattern, scope: &Scope<'a>) -> Checked<Laid<'a>> {
        let headings = pattern.along.as_ref().map(|along| self.headings(along, scope)).transpose()?;
        let is_one_cell = matches!(&pattern.parts[..], [Part { items, repeat: None }] if items.len() == 1);
        if headings.is_none() && (!is_one_cell || pattern.from_edge || pattern.to_edge) {
            let mend = "put directions and a colon before it, as in `orthogonal: me .` or `forward: me .`";
            return Err(pattern.span.fault("this pattern does not say which way it runs", mend));
        }
        if pattern.parts.len() > MOST_NESTING {
            return Err(pattern
                .span
                .fault(format!("this pattern has over {MOST_NESTING} parts"), "shorten it"));
        }
        let mut parts = Vec::new();
        for part in &pattern.parts {
            let mut count = |number| self.fixed(number, scope).map(|number| number.max(0) as usize);
            let times = match &part.repeat {
                None => 1..=1,
                Some((least, most)) => count(least)?..=most.as_ref().map_or(Ok(usize::MAX), count)?,
            };
            let regions =
                part.items.iter().map(|item| self.region(&item.test, scope)).collect::<Checked<_>>()?;
            parts.push(LaidPart { part, times, regions });
        }
        Ok(Laid { pattern, headings, parts })
    }

    /// The matches that begin at a cell, but for those that no position could meet.
    pub(super) fn matches(&mut self, laid: &Laid<'a>, start: Slot) -> Checked<Vec<Match<'a>>> {
        let (Laid { pattern, headings, parts }, mut found) = (laid, Vec::new());
        if *parts[0].times.start() > 0 && parts[0].regions[0][usize::from(start)] == Formula::FALSE {
            return Ok(found);
        }
        let mut search = |grounder: &mut Self, ray: &[Slot], is_shape| {
            let (so_far, must_reach_end) =
                (Match { is_shape, ..Match::default() }, is_shape || pattern.to_edge);
            grounder.extend(
                &mut Search { ray, must_reach_end, so_far, found: &mut found, span: pattern.span },
                parts,
            )
        };
        let Some(headings) = headings else { return search(self, &[start], false).map(|()| found) };
        for heading in headings {
            self.spend(1, pattern.span)?;
            if !pattern.from_edge || self.board.is_first_by(start, heading) {
                for ray in &self.rays(heading)[usize::from(start)] {
                    search(self, ray, matches!(heading, Heading::Shape(_)))?;
                }
            }
        }
        Ok(found)
    }

    fn extend(&mut self, search: &mut Search<'_, 'a>, parts: &[LaidPart<'a>]) -> Checked<()> {
        let covered = search.so_far.cells.len();
        let Some((LaidPart { part, times, regions }, rest)) = parts.split_first() else {
            if covered > 0 && (!search.must_reach_end || covered == search.ray.len()) {
                self.spend(8 + 2 * covered, search.span)?;
                search.found.push(search.so_far.clone());
            }
            return Ok(());
        };
        'repeats: for count in 0..=*times.end() {
            self.spend(1, search.span)?;
            if count >= *times.start() {
                search.so_far.repeats.extend(part.repeat.as_ref().map(|_| count));
                self.extend(search, rest)?;
                search.so_far.repeats.pop_if(|_| part.repeat.is_some());
            }
            for (item, region) in part.items.iter().zip(regions) {
                match search
                    .ray
                    .get(search.so_far.cells.len())
                    .map(|&cell| (cell, item, region[usize::from(cell)]))
                {
                    None | Some((_, _, Formula::FALSE)) => break 'repeats,
                    Some(next) => search.so_far.cells.push(next),
                }
            }
        }
        search.so_far.cells.truncate(covered);
        Ok(())
    }

    /// Whether a pattern has a match that begins at the scope's cell.
    pub(super) fn pattern_at_cell(&mut self, pattern: &'a Pattern, scope: &Scope<'a>) -> Checked<Formula> {
        let (cell, laid) = (self.cell(scope, pattern.span)?, self.lay(pattern, scope)?);
        let matches = self.matches(&laid, cell)?;
        let met = |found: &Match| self.formulas.all(found.cells.iter().map(|&(.., asked)| asked));
        let met: Vec<Formula> = matches.iter().map(met).collect();
        Ok(self.formulas.any(met))
    }
}
