//! The names and functions that every file has, and conditions on the whole board.

use std::collections::BTreeSet;

use super::evaluate::{ByCell, Grounder, Meaning, Scope, Value};
use super::{Formula, Group, Term};
use crate::game::Player;
use crate::rules::board::{DIRECTIONS, Form as BoardForm, Heading, Point, Slot, coordinates};
use crate::rules::source::{Checked, Span};
use crate::rules::syntax::tree::{Expr, Form, Name, Operator};
use crate::text::quoted;

impl<'a> Grounder<'a> {
    pub(super) fn built_in(&mut self, name: &str, span: Span, scope: &Scope<'a>) -> Checked<Value<'a>> {
        // A graph's points may be called anything, such as `home` or `north`.
        if self.board.form == BoardForm::Ring {
            self.spend(self.board.cells.len() / 16, span)?;
            if let Some(cell) = self.board.named(name) {
                return Ok(Value::Cell(Some(cell)));
            }
        }
        let player = scope.player;
        Ok(match name {
            "me" => self.holding(self.pieces.owned_by(player), scope, span)?,
            "you" => self.holding(self.pieces.owned_by(player.opponent()), scope, span)?,
            "empty" => self.holding(1, scope, span)?,
            "here" => scope.here.map_or(Value::fixed_truth(true), |cell| Value::Cell(Some(cell))),
            "first" | "second" => Value::fixed_truth((name == "first") == (player == Player::First)),
            "true" | "false" => Value::fixed_truth(name == "true"),
            "border" => {
                let cell = self.cell(scope, span)?;
                self.spend(32 + self.board.tracks.len(), span)?;
                Value::fixed_truth(self.is_on_border(cell))
            }
            "x" | "y" | "layer" | "column" | "row" | "home" | "far" => {
                let cell = self.cell(scope, span)?;
                let ([x, y, layer], [column, row, _]) =
                    (self.board.cell(cell).at, self.board.as_seen_by(player, cell));
                match name {
                    "home" => Value::fixed_truth(row == 1),
                    "far" => Value::fixed_truth(row == self.board.size[1]),
                    "x" => Value::number(x),
                    "y" => Value::number(y),
                    "layer" => Value::number(layer),
                    "column" => Value::number(column),
                    _ => Value::number(row),
                }
            }
            _ if DIRECTIONS.contains(&name) => Value::Headings(self.direction(name, player, span)?),
            _ => {
                self.spend(self.board.cells.len() / 16, span)?;
                Value::Cell(Some(self.cell_named(name, span)?))
            }
        })
    }

    pub(super) fn cell_named(&self, name: &str, span: Span) -> Checked<Slot> {
        self.board.named(name).ok_or_else(|| match (coordinates(name), self.board.cells.first().zip(self.board.cells.last())) {
            (Some(_), Some((first, last))) => {
                let mend = format!("its cells run from {} to {}", first.name, last.name);
                span.fault(format!("the board has no cell {}", quoted(name)), mend)
            }
            _ => {
                let mend = "an option's word stands after `=`; any other name needs a line that declares it for these options";
                span.fault(format!("{} has no meaning here", quoted(name)), mend)
            }
        })
    }

    fn direction(&mut self, name: &str, player: Player, span: Span) -> Checked<Vec<Heading>> {
        self.spend(4 + self.board.tracks.len(), span)?;
        let headings = self.board.direction(name, player);
        let mend = match self.board.form {
            _ if !headings.is_empty() => return Ok(headings),
            BoardForm::Hex => {
                "hexagons have `left`, `right`, `forward-left`, `back-right` and the like, and `around`"
            }
            _ => "`around` goes along the lines of a graph, and `path` gives a direction a name",
        };
        Err(span.fault(format!("this board has no direction `{name}`"), mend))
    }

    fn is_on_border(&self, cell: Slot) -> bool {
        let sides = self.board.direction("orthogonal", Player::First);
        match self.board.form {
            BoardForm::Grid | BoardForm::Hex => self.board.neighbours(cell, &sides).len() < sides.len(),
            _ => (0..2).any(|axis| [1, self.board.size[axis]].contains(&self.board.cell(cell).at[axis])),
        }
    }

    pub(super) fn rays(&mut self, heading: &Heading) -> ByCell {
        let Self { board, geometry, formulas, .. } = self;
        if let Some(known) = geometry.rays.get(heading) {
            return known.clone();
        }
        let rays: ByCell = board.slots().map(|cell| board.rays(cell, heading)).collect();
        formulas.effort +=
            rays.iter().map(|rays| 4 + 2 * rays.iter().map(Vec::len).sum::<usize>() as u64).sum::<u64>();
        geometry.rays.entry(heading.clone()).or_insert(rays).clone()
    }

    /// For each cell, the runs of `length` cells that it is part of.
    fn runs(&mut self, headings: Vec<Heading>, length: usize, span: Span) -> Checked<ByCell> {
        let key = (headings, length);
        if !self.geometry.runs.contains_key(&key) {
            let mut runs = BTreeSet::new();
            for heading in &key.0 {
                for run in self.rays(heading).iter().flatten().filter_map(|ray| ray.get(..length)) {
                    self.spend(4 * length, span)?;
                    runs.insert(run.iter().copied().collect::<BTreeSet<Slot>>());
                }
            }
            let mut by_cell = vec![Vec::new(); self.board.cells.len()];
            for run in &runs {
                self.spend(length * length / 8, span)?;
                run.iter().for_each(|&cell| by_cell[usize::from(cell)].push(run.iter().copied().collect()));
            }
            self.geometry.runs.insert(key.clone(), by_cell.into());
        }
        Ok(self.geometry.runs[&key].clone())
    }

    /// Each cell's neighbours by some headings or against them.
    fn neighbours_both_ways(&mut self, headings: Vec<Heading>) -> Vec<Vec<Slot>> {
        let Self { board, geometry, formulas, .. } = self;
        let known = geometry.neighbours.entry(headings).or_insert_with_key(|headings| {
            let mut sets = vec![BTreeSet::new(); board.cells.len()];
            for cell in board.slots() {
                for next in board.neighbours(cell, headings) {
                    sets[usize::from(cell)].insert(next);
                    sets[usize::from(next)].insert(cell);
                }
            }
            sets.into_iter().map(Vec::from_iter).collect()
        });
        formulas.effort += known.iter().map(|list| 1 + list.len() as u64 / 4).sum::<u64>();
        known.to_vec()
    }

    /// Splits off a first argument that is a direction. Without one, the direction is `usual`.
    fn along(
        &mut self,
        name: &Name,
        arguments: &'a [Expr],
        usual: &str,
        scope: &Scope<'a>,
    ) -> Checked<(Vec<Heading>, &'a [Expr])> {
        let had_read_cell = self.has_read_cell;
        let first = self.value(&arguments[0], scope)?;
        self.has_read_cell = had_read_cell;
        match first {
            Value::Headings(headings) => Ok((headings, &arguments[1..])),
            _ => Ok((self.direction(usual, scope.player, name.span)?, arguments)),
        }
    }

    pub(super) fn call(
        &mut self,
        name: &'a Name,
        arguments: &'a [Expr],
        scope: &Scope<'a>,
    ) -> Checked<Value<'a>> {
        if let Some(&definition) = self.functions.get(name.text.as_str()) {
            let mut inside = Scope { locals: None, ..scope.clone() };
            for (parameter, given) in definition.parameters.iter().zip(arguments) {
                inside = self.bind(&inside, &parameter.text, Meaning::Argument(given, scope.locals.clone()));
            }
            return self.value(&definition.body, &inside);
        }
        let (headings, arguments) = match name.text.as_str() {
            "line" => self.along(name, arguments, "around", scope)?,
            "next" | "joined" | "connected" => self.along(name, arguments, "orthogonal", scope)?,
            _ => (Vec::new(), arguments),
        };
        let truth = match (name.text.as_str(), arguments) {
            ("line", [length, of]) => {
                let length = self.fixed(length, scope)?.max(0) as usize;
                self.in_run(headings, length, of, scope)?
            }
            ("shape", [picture]) => return Ok(Value::Headings(self.shape(picture)?.0)),
            ("shape", [picture, of]) => {
                self.shape(picture).and_then(|(all, size)| self.in_run(all, size, of, scope))?
            }
            ("next", [of]) => {
                let (cell, region) = (self.cell(scope, name.span)?, self.region(of, scope)?);
                let neighbours = self.board.neighbours(cell, &headings);
                self.spend(8 * headings.len(), name.span)?;
                self.formulas.any(neighbours.into_iter().map(|next| region[usize::from(next)]))
            }
            ("joined", [of, goals @ ..]) if !goals.is_empty() => {
                let (cell, group) = (self.cell(scope, name.span)?, self.group(headings, of, goals, scope)?);
                let is_member = group.members[usize::from(cell)] != Formula::FALSE;
                let joined = self.formulas.intern(Term::Joined(group));
                if is_member { self.formulas.intern(Term::Within(cell, joined)) } else { Formula::FALSE }
            }
            ("connected", [of]) => self
                .group(headings, of, &[], scope)
                .map(|group| self.formulas.intern(Term::Connected(group)))?,
            ("at", [cell, asked]) => return self.at(cell, asked, scope),
            ("cell", [_, _] | [_, _, _]) => {
                return self.point(arguments, 1, scope).map(|point| Value::Cell(self.board.at(point)));
            }
            ("leap" | "offset", [_, _]) | ("offset", [_, _, _]) => return self.leaps(name, arguments, scope),
            ("abs", [number]) => return Ok(Value::number(self.fixed(number, scope)?.abs())),
            (function, _) => {
                let message = format!("`{function}` cannot take these arguments");
                return Err(name.span.fault(message, format!("for example: {}", example(function))));
            }
        };
        Ok(Value::Truth(truth))
    }

    fn point(&mut self, coordinates: &'a [Expr], third: i64, scope: &Scope<'a>) -> Checked<Point> {
        let mut point = [0, 0, third];
        for (axis, coordinate) in coordinates.iter().enumerate() {
            point[axis] = self.fixed(coordinate, scope)?;
        }
        Ok(point)
    }

    fn leaps(&mut self, name: &Name, arguments: &'a [Expr], scope: &Scope<'a>) -> Checked<Value<'a>> {
        let offset = crate::rules::board::Board::turned_for(scope.player, self.point(arguments, 0, scope)?);
        if offset == [0; 3] {
            return Err(name
                .span
                .fault("this leads nowhere", format!("for example: {}", example(&name.text))));
        }
        self.spend(20, name.span)?;
        let offsets =
            if name.text == "leap" { self.board.orientations(&[offset]).concat() } else { vec![offset] };
        Ok(Value::Headings(
            offsets.into_iter().collect::<BTreeSet<_>>().into_iter().map(Heading::Offset).collect(),
        ))
    }

    fn at(&mut self, cell: &'a Expr, asked: &'a Expr, scope: &Scope<'a>) -> Checked<Value<'a>> {
        let Value::Cell(found) = self.value(cell, scope)? else {
            let mend = "name one, as `a1`, as `cell(2, 3)`, or after the first step of a turn as `here`";
            return Err(cell.span.fault("expected one cell", mend));
        };
        let Some(found) = found else { return Ok(Value::fixed_truth(false)) };
        let (had_read_cell, there) = (self.has_read_cell, scope.at(found));
        let value = match self.value(asked, &there)? {
            Value::Cell(other) => Value::fixed_truth(other == Some(found)),
            other => other,
        };
        self.has_read_cell = had_read_cell;
        Ok(value)
    }

    /// Whether the scope's cell is part of a run whose cells all meet a condition.
    fn in_run(
        &mut self,
        headings: Vec<Heading>,
        length: usize,
        of: &'a Expr,
        scope: &Scope<'a>,
    ) -> Checked<Formula> {
        let (cell, region) = (self.cell(scope, of.span)?, self.region(of, scope)?);
        let runs = self.runs(headings, length, of.span)?;
        let held = |run: &Vec<Slot>| self.formulas.all(run.iter().map(|&cell| region[usize::from(cell)]));
        let held: Vec<Formula> = runs[usize::from(cell)].iter().map(held).collect();
        Ok(self.formulas.any(held))
    }

    /// A picture's cells in every orientation, and how many they are.
    fn shape(&mut self, picture: &Expr) -> Checked<(Vec<Heading>, usize)> {
        let wrong = || {
            picture
                .span
                .fault("expected a picture of a shape", "draw it with `x`, `.` and `/`, in quotes: \"xx/x.\"")
        };
        let Form::Text(text) = &picture.form else { return Err(wrong()) };
        let text = crate::text::normalise(text).to_lowercase();
        if !text.contains('x') || text.contains(|other| !"x./ ".contains(other)) {
            return Err(wrong());
        }
        self.spend(50 * text.len(), picture.span)?;
        let rows = (0..).zip(text.split(['/', ' ']).filter(|row| !row.is_empty()));
        let points: Vec<Point> =
            rows.flat_map(|(y, row)| row.match_indices('x').map(move |(x, _)| [x as i64, -y, 0])).collect();
        let from_first = |mut points: Vec<Point>| {
            points.sort_unstable_by_key(|&[x, y, _]| (y, x));
            Heading::Shape(
                points.iter().map(|point| [point[0] - points[0][0], point[1] - points[0][1], 0]).collect(),
            )
        };
        let all: BTreeSet<Heading> = self.board.orientations(&points).into_iter().map(from_first).collect();
        Ok((all.into_iter().collect(), points.len()))
    }

    fn group(
        &mut self,
        headings: Vec<Heading>,
        of: &'a Expr,
        goals: &'a [Expr],
        scope: &Scope<'a>,
    ) -> Checked<Group> {
        let mut goals: Vec<_> =
            goals.iter().map(|goal| Ok(self.region(goal, scope)?.to_vec())).collect::<Checked<_>>()?;
        goals.sort_unstable();
        Ok(Group {
            members: self.region(of, scope)?.to_vec(),
            neighbours: self.neighbours_both_ways(headings),
            goals,
        })
    }

    /// A condition on the whole position. One that is about a cell holds if it does at some cell.
    pub(super) fn condition(&mut self, expression: &'a Expr, scope: &Scope<'a>) -> Checked<Formula> {
        match &expression.form {
            Form::Binary(Operator::Or, both) => {
                let either = [self.condition(&both[0], scope)?, self.condition(&both[1], scope)?];
                Ok(self.formulas.any(either))
            }
            _ => self.at_some_cell(&expression.conjuncts(), scope),
        }
    }

    pub(super) fn at_some_cell(&mut self, conjuncts: &[&'a Expr], scope: &Scope<'a>) -> Checked<Formula> {
        let sample = Scope { cell: self.board.slots().next(), ..scope.clone() };
        let (mut general, mut about_a_cell) = (Vec::new(), Vec::new());
        for &conjunct in conjuncts {
            self.has_read_cell = false;
            match self.truth(conjunct, &sample)? {
                _ if self.has_read_cell => about_a_cell.push(conjunct),
                Formula::FALSE => return Ok(Formula::FALSE),
                formula => general.push(formula),
            }
        }
        if let Some(first) = about_a_cell.first() {
            if about_a_cell.iter().all(|conjunct| matches!(conjunct.form, Form::Not(_))) {
                let mend = "write `no …` for none at all, or `any not …` for some cell";
                return Err(first.span.fault("this could mean at no cell, or not at some cell", mend));
            }
            let cases = self
                .board
                .slots()
                .map(|cell| self.all_at(&about_a_cell, &scope.at(cell)))
                .collect::<Checked<_>>()?;
            general.push(self.formulas.any_factored(cases));
            if general.last() == Some(&Formula::TRUE) {
                self.always_met = Some(first.span);
            }
        }
        let whole = Value::Truth(self.formulas.all(general));
        conjuncts.first().map_or(Ok(Formula::TRUE), |first| self.as_truth(whole, first.span, scope))
    }

    fn all_at(&mut self, conjuncts: &[&'a Expr], scope: &Scope<'a>) -> Checked<Formula> {
        let mut parts = Vec::new();
        for conjunct in conjuncts {
            if parts.last() != Some(&Formula::FALSE) {
                parts.push(self.truth(conjunct, scope)?);
            }
        }
        Ok(self.formulas.all(parts))
    }
}

fn example(function: &str) -> &'static str {
    match function {
        "line" => "line(3, me), or line(diagonal, 3, me)",
        "shape" => "shape(\"xx/xx\", me)",
        "next" => "next(you), or next(forward, you)",
        "joined" => "joined(me, home, far)",
        "connected" => "connected(me), or connected(around, me)",
        "at" => "at(a1, me)",
        "cell" => "cell(2, 3)",
        "leap" => "leap(1, 2)",
        "offset" => "offset(0, 2)",
        "abs" => "abs(x - y)",
        _ => "a `define` line that holds for these options",
    }
}
