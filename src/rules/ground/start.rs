//! The position in which play begins, and the cells that are shown as bars.

use super::Term;
use super::evaluate::{Grounder, Scope};
use super::read_cells;
use crate::game::Player;
use crate::rules::board::Slot;
use crate::rules::source::Checked;
use crate::rules::syntax::tree::{Expr, Statement};

impl<'a> Grounder<'a> {
    /// A later line overrides an earlier one.
    pub(super) fn start(&mut self) -> Checked<Vec<u8>> {
        let (mut cells, mut counters) = (vec![0; self.board.cells.len()], Vec::new());
        for line in self.lines.clone() {
            match &line.statement {
                Statement::StartAs(picture) => {
                    let mend = "draw the rows from the top, with `/` between them and `.` for an empty cell";
                    let text = crate::text::normalise(&picture.text);
                    cells = read_cells(&self.board, &self.pieces, &text)
                        .map_err(|why| picture.span.fault(why, mend))?;
                }
                Statement::StartOn { piece, cells: region } => self.put(piece, region, &mut cells)?,
                Statement::Counter(counter) => {
                    for &player in &Player::BOTH[..if counter.is_neutral { 1 } else { 2 }] {
                        counters.push(self.fixed(&counter.start, &Scope::of(player))? as u8);
                    }
                }
                _ => {}
            }
        }
        Ok([cells, counters, vec![Player::First as u8]].concat())
    }

    fn put(&mut self, piece: &'a Expr, region: &'a Expr, cells: &mut [u8]) -> Checked<()> {
        let mut claims = vec![None; cells.len()];
        for player in Player::BOTH {
            for cell in self.cells_where(region, player)? {
                let named = self.truth(piece, &Scope::of(player).at(cell))?;
                let value = match *self.formulas.term(named) {
                    Term::Holds(_, values) if values.is_power_of_two() => values.trailing_zeros() as u8,
                    _ => {
                        return Err(piece
                            .span
                            .fault("it is not clear which piece this is", "name one kind of piece"));
                    }
                };
                if claims[usize::from(cell)].replace(value).is_some_and(|other| other != value) {
                    let message = format!("both players would start on {}", self.board.cell(cell).name);
                    return Err(region.span.fault(
                        message,
                        "a `start` line holds for both; say for which with `first and …` or `second and …`",
                    ));
                }
                cells[usize::from(cell)] = value;
            }
        }
        Ok(())
    }

    fn cells_where(&mut self, condition: &'a Expr, player: Player) -> Checked<Vec<Slot>> {
        self.region(condition, &Scope::of(player))?;
        let mut found = Vec::new();
        for cell in self.board.slots() {
            found.extend(self.fixed_truth(condition, &Scope::of(player).at(cell))?.then_some(cell));
        }
        Ok(found)
    }

    pub(super) fn bars(&mut self) -> Checked<Vec<Slot>> {
        let mut bars = Vec::new();
        for line in self.lines.clone() {
            if let Statement::ShowBars(cells) = &line.statement {
                bars.extend(self.cells_where(cells, Player::First)?);
            }
        }
        Ok(bars)
    }
}
