//! What a file declares: options, definitions, the board, pieces and counters.

use super::evaluate::{Grounder, Meaning, Scope, Value};
use super::{Counter, Pieces, Values};
use crate::game::Player;
use crate::rules::board::{Board, Cell, Form, Heading, Slot, Track, coordinates};
use crate::rules::limits::{
    LARGEST_COUNTER, LONGEST_SIDE, MOST_CELLS, MOST_CELLS_TO_CHOOSE_FROM, MOST_COUNTERS,
};
use crate::rules::names::mentions_owned_pieces;
use crate::rules::source::{Checked, Fault, Span};
use crate::rules::syntax::tree::{BoardLine, CounterLine, Expr, Line, Name, OptionValues, Statement};

fn too_many_cells(span: Span, count: usize) -> Fault {
    span.fault(format!("this board has {count} cells"), format!("it may have from 1 to {MOST_CELLS}"))
}

impl<'a> Grounder<'a> {
    pub(super) fn declare(&mut self, lines: &'a [Line], option: &dyn Fn(&str) -> &'a str) -> Checked<()> {
        // The conditions of the other lines may use these.
        for line in lines.iter().filter(|line| line.when.is_none()) {
            self.declare_value(&line.statement, option)?;
        }
        for line in lines {
            if line.when.as_ref().map_or(Ok(true), |when| self.fixed_truth(when, &Scope::default()))? {
                self.lines.push(line);
                line.when.iter().try_for_each(|_| self.declare_value(&line.statement, option))?;
            }
        }
        let statements: Vec<&Statement> = self.lines.iter().map(|line| &line.statement).collect();
        for statement in &statements {
            if let Statement::Require(condition, message) = statement
                && !self.fixed_truth(condition, &Scope::default())?
            {
                return Err(condition.span.fault(message, "choose other options"));
            }
        }
        self.declare_board()?;
        self.declare_pieces(&statements)?;
        for statement in statements {
            match statement {
                Statement::Path(name, tracks) => {
                    let first = self.board.tracks.len();
                    self.add_tracks(tracks, false)?;
                    let headings = (first..self.board.tracks.len())
                        .map(|track| Heading::Track { track, backward: false });
                    self.name(name, Meaning::Value(Value::Headings(headings.collect())))?;
                }
                Statement::Counter(counter) => self.declare_counter(counter)?,
                _ => {}
            }
        }
        self.formulas.add_slot(0b11);
        Ok(())
    }

    fn name(&mut self, name: &'a Name, meaning: Meaning<'a>) -> Checked<()> {
        self.names.insert(&name.text, meaning).map_or(Ok(()), |_| Err(declared_twice(name)))
    }

    fn declare_value(&mut self, statement: &'a Statement, option: &dyn Fn(&str) -> &'a str) -> Checked<()> {
        match statement {
            Statement::Option(line) => {
                let chosen = option(&line.name.text);
                let value = match (chosen.parse(), chosen.parse(), &line.values) {
                    (Ok(number), ..) => Value::number(number),
                    (_, Ok(truth), _) => Value::fixed_truth(truth),
                    (.., OptionValues::Choices(choices)) => Value::Word(chosen, choices),
                    _ => Value::Word(chosen, &[]),
                };
                self.name(&line.name, Meaning::Value(value))
            }
            Statement::Define(definition) if definition.parameters.is_empty() => {
                self.name(&definition.name, Meaning::Definition(definition))
            }
            Statement::Define(definition) => {
                let earlier = self.functions.insert(&definition.name.text, definition);
                earlier.map_or(Ok(()), |_| Err(declared_twice(&definition.name)))
            }
            _ => Ok(()),
        }
    }

    /// A variant's board replaces the one that it inherits.
    fn declare_board(&mut self) -> Checked<()> {
        let lines = self.lines.clone().into_iter().rev();
        let mut boards = lines.filter_map(|line| {
            if let Statement::Board(board) = &line.statement { Some((board, line.span)) } else { None }
        });
        let Some((board, span)) = boards.next() else { return Ok(()) };
        if boards.next().is_some_and(|(_, other)| other.file == span.file) {
            return Err(span.fault("there is a board already", "take one out, or say `when` each holds"));
        }
        match board {
            BoardLine::Regular { form, sizes, keep } => self.regular_board(form, sizes, keep.as_ref())?,
            BoardLine::Graph(tracks) => self.graph(tracks, span)?,
        }
        match self.board.cells.len() {
            1..=MOST_CELLS => Ok(()),
            count => Err(too_many_cells(span, count)),
        }
    }

    fn regular_board(&mut self, form: &Name, sizes: &'a [Expr], keep: Option<&'a Expr>) -> Checked<()> {
        let mut lengths = Vec::new();
        for size in sizes {
            lengths.push(match self.fixed(size, &Scope::default())? {
                length @ 1..=LONGEST_SIDE => length,
                length => {
                    return Err(size.span.fault(
                        format!("this side is {length}"),
                        format!("it may be from 1 to {LONGEST_SIDE}"),
                    ));
                }
            });
        }
        let (kind, size) = match (form.text.as_str(), &lengths[..]) {
            ("grid", &[width, height]) => (Form::Grid, [width, height, 1]),
            ("grid", &[width, height, layers]) => (Form::Grid, [width, height, layers]),
            ("hex", &[width, height]) => (Form::Hex, [width, height, 1]),
            ("edges", &[vertices]) => (Form::Edges, [vertices, vertices, 1]),
            _ => {
                let mend = "write grid(width, height), grid(width, height, layers), hex(width, height) or edges(vertices)";
                return Err(form.span.fault("this board has the wrong number of sizes", mend));
            }
        };
        self.board = Board::regular(kind, size);
        let Some(keep) = keep else { return Ok(()) };
        if self.board.cells.len() > MOST_CELLS_TO_CHOOSE_FROM {
            let message = format!("this board has {} cells before its `where`", self.board.cells.len());
            return Err(form.span.fault(message, format!("it may have {MOST_CELLS_TO_CHOOSE_FROM}")));
        }
        // Until the pieces are known, a cell can only be empty.
        for _ in self.board.slots() {
            self.formulas.add_slot(1);
        }
        let mut kept = Vec::new();
        for cell in self.board.slots() {
            if self.fixed_truth(keep, &Scope::default().at(cell))? {
                kept.push(self.board.cell(cell).clone());
            }
        }
        self.forget_the_board();
        self.board = Board::new(kind, size, kept);
        Ok(())
    }

    fn graph(&mut self, tracks: &'a [Vec<Name>], span: Span) -> Checked<()> {
        let mut names: Vec<&str> = Vec::new();
        for name in tracks.iter().flatten().map(|name| name.text.as_str()) {
            if !names.contains(&name) {
                names.push(name);
            }
            if names.len() > MOST_CELLS {
                return Err(too_many_cells(span, names.len()));
            }
        }
        let point =
            |name: &&str| coordinates(name).filter(|&[_, row, _]| row <= LONGEST_SIDE && !name.contains('_'));
        let (form, points) = match names.iter().map(point).collect::<Option<Vec<_>>>() {
            Some(points) => (Form::Graph, points),
            None => (Form::Ring, (1..=names.len() as i64).map(|place| [place, 1, 1]).collect()),
        };
        let size = std::array::from_fn(|axis| points.iter().map(|point| point[axis]).max().unwrap_or(1));
        let mut cells: Vec<Cell> =
            names.iter().zip(points).map(|(&name, at)| Cell { name: name.into(), at }).collect();
        cells.sort_by_key(|cell| (cell.at[1], cell.at[0]));
        self.board = Board::new(form, size, cells);
        self.add_tracks(tracks, true)
    }

    fn add_tracks(&mut self, tracks: &[Vec<Name>], is_line: bool) -> Checked<()> {
        for names in tracks {
            let mut cells: Vec<Slot> = Vec::new();
            for (place, name) in names.iter().enumerate() {
                self.spend(self.board.cells.len(), name.span)?;
                let cell = self.cell_named(&name.text, name.span)?;
                let closes_a_loop = place > 1 && place + 1 == names.len() && cells[0] == cell;
                if cells.contains(&cell) && !closes_a_loop {
                    return Err(name
                        .span
                        .fault("this line has been here already", "a comma begins another line"));
                }
                cells.push(cell);
            }
            self.board.tracks.push(Track { cells, is_line });
        }
        Ok(())
    }

    fn declare_pieces(&mut self, statements: &[&'a Statement]) -> Checked<()> {
        let pieces = statements
            .iter()
            .filter_map(|line| if let Statement::Piece(piece) = line { Some(piece) } else { None });
        let pieces: Vec<_> = pieces.collect();
        let has_unnamed_kind = pieces.iter().all(|piece| piece.is_neutral)
            && statements.iter().any(|line| mentions_owned_pieces(line));
        self.pieces = Pieces::new(&pieces, has_unnamed_kind)?;
        for (kind, piece) in pieces.into_iter().enumerate() {
            self.name(&piece.name, Meaning::Piece(kind))?;
        }
        for _ in self.board.slots() {
            self.formulas.add_slot((1 << self.pieces.values()) - 1);
        }
        Ok(())
    }

    fn declare_counter(&mut self, line: &'a CounterLine) -> Checked<()> {
        if self.counters.iter().filter(|counter| counter.owner != Some(Player::Second)).count()
            == MOST_COUNTERS
        {
            return Err(line
                .name
                .span
                .fault("there are too many counters", format!("the limit is {MOST_COUNTERS}")));
        }
        let owners = if line.is_neutral { vec![None] } else { Player::BOTH.map(Some).to_vec() };
        let mut slots = Vec::new();
        for owner in owners {
            let scope = Scope::of(owner.unwrap_or_default());
            let start = self.fixed(&line.start, &scope)?;
            let (least, most, span) = match &line.range {
                Some([least, most]) => {
                    (self.fixed(least, &scope)?, self.fixed(most, &scope)?, least.span.to(most.span))
                }
                None => (0, start, line.start.span),
            };
            if least < 0 || most > LARGEST_COUNTER || !(least..=most).contains(&start) {
                let message = format!("this counter starts at {start}, and runs from {least} to {most}");
                return Err(span.fault(
                    message,
                    format!("its range must hold its start, and lie within 0..{LARGEST_COUNTER}"),
                ));
            }
            slots.push(
                self.formulas.add_slot((least..=most).fold(0, |range: Values, value| range | 1 << value)),
            );
            self.counters.push(Counter { name: line.name.text.clone(), label: line.label.clone(), owner });
        }
        self.name(&line.name, Meaning::Counter([slots[0], slots[slots.len() - 1]]))
    }
}

fn declared_twice(name: &Name) -> Fault {
    name.span.fault(format!("`{}` is declared twice", name.text), "rename one, or say `when` each holds")
}
