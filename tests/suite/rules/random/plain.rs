//! What a game means by `docs/rules-reference.md`, worked out afresh at each position.

use std::collections::{BTreeSet, HashSet};

use super::model::{
    Action, FULL, Fact, Form, Held, Line, Number, Out, Pattern, Point, Position, Rewrite, Rules, Start, Step,
    Test, Times,
};

/// A position within a turn, read for one player.
#[derive(Clone, PartialEq, Eq, Hash)]
struct View {
    position: Position,
    player: usize,
    here: Option<usize>,
    again: bool,
}

/// The cells under each part of a pattern.
type Match = Vec<Vec<usize>>;
/// The ways to finish a turn from some point in it.
type Rest<'a> = &'a dyn Fn(&View) -> Vec<View>;

impl View {
    fn of(position: &Position, player: usize) -> Self {
        Self { position: position.clone(), player, here: None, again: false }
    }

    fn counter(&self, name: &str) -> usize {
        match name {
            "hand" => self.player,
            "your hand" => 1 - self.player,
            _ => 2,
        }
    }

    fn piece(&self, word: &str) -> Held {
        match word {
            "." => Held::Empty,
            "wall" => Held::Wall,
            "man" => Held::Piece(self.player, 0),
            "king" => Held::Piece(self.player, 1),
            "(your man)" => Held::Piece(1 - self.player, 0),
            other => panic!("{other} is no piece"),
        }
    }
}

/// The board.
impl Rules {
    fn cell_at(&self, point: Point) -> Option<usize> {
        self.cells.iter().position(|&cell| cell == point)
    }

    fn offsets(&self, along: &str, player: usize) -> Vec<Point> {
        let (is_hex, ahead) = (self.form == Form::Hex, [1, -1][player]);
        let both_ways = |half: &[Point]| half.iter().flat_map(|&(x, y)| [(x, y), (-x, -y)]).collect();
        match along {
            "around" | "orthogonal" if is_hex => both_ways(&[(1, 0), (0, 1), (-1, 1)]),
            "ahead" if is_hex => vec![(0, ahead), (-ahead, ahead)],
            "around" => both_ways(&[(1, 0), (0, 1), (1, 1), (-1, 1)]),
            "orthogonal" => both_ways(&[(1, 0), (0, 1)]),
            "diagonal" => both_ways(&[(1, 1), (-1, 1)]),
            "sideways" => both_ways(&[(1, 0)]),
            "leap(1, 2)" => both_ways(&[(1, 2), (2, 1), (-1, 2), (-2, 1)]),
            "ahead" => vec![(1, ahead), (-1, ahead)],
            "forward" => vec![(0, ahead)],
            "right" => vec![(ahead, 0)],
            "north" => vec![(0, 1)],
            other => panic!("{other} is no direction"),
        }
    }

    fn rays(&self, start: usize, along: &str, player: usize) -> Vec<Vec<usize>> {
        let ray = |points: &mut dyn Iterator<Item = Point>| points.map_while(|at| self.cell_at(at)).collect();
        let (x, y) = self.cells[start];
        match (&self.form, along) {
            (_, "") => vec![vec![start]],
            (_, "anywhere") => {
                (0..self.cells.len()).filter(|&to| to != start).map(|to| vec![start, to]).collect()
            }
            (Form::Graph(lines), _) => {
                let ways = lines.iter().flat_map(|line| [line.clone(), line.iter().rev().copied().collect()]);
                ways.filter(|way| way.contains(&(x, y)))
                    .map(|way| ray(&mut way.into_iter().skip_while(|&at| at != (x, y))))
                    .collect()
            }
            _ => (self.offsets(along, player).into_iter())
                .map(|(right, up)| ray(&mut (0..).map(|far| (x + far * right, y + far * up))))
                .collect(),
        }
    }

    fn neighbours(&self, cell: usize, along: &str, player: usize) -> Vec<usize> {
        self.rays(cell, along, player).iter().filter_map(|ray| ray.get(1).copied()).collect()
    }
}

/// Conditions.
impl Rules {
    fn meeting(&self, test: &Test, view: &View) -> Vec<usize> {
        (0..self.cells.len()).filter(|&cell| self.meets(test, cell, view)).collect()
    }

    fn group(&self, first: usize, members: &[usize], along: &str, player: usize) -> Vec<usize> {
        let leads = |from, to| self.neighbours(from, along, player).contains(&to);
        let mut group = vec![first];
        while let Some(&next) = members.iter().find(|&&cell| {
            !group.contains(&cell) && group.iter().any(|&inside| leads(inside, cell) || leads(cell, inside))
        }) {
            group.push(next);
        }
        group
    }

    fn meets(&self, test: &Test, cell: usize, view: &View) -> bool {
        let (held, (x, y), player) = (view.position.cells[cell], self.cells[cell], view.player);
        let (column, row) = if player == 0 { (x, y) } else { (self.size.0 + 1 - x, self.size.1 + 1 - y) };
        match test {
            Test::Is(word) => match *word {
                "?" => true,
                "me" => matches!(held, Held::Piece(owner, _) if owner == player),
                "you" => matches!(held, Held::Piece(owner, _) if owner != player),
                "here" => view.here.is_none_or(|here| here == cell),
                "home" => row == 1,
                "far" => row == self.size.1,
                "border" => (self.offsets("orthogonal", 0).iter())
                    .any(|(right, up)| self.cell_at((x + right, y + up)).is_none()),
                "(column <= 2)" => column <= 2,
                "(column <= 3)" => column <= 3,
                "(x = 1)" => x == 1,
                "((x + y) % 2 = 0)" => (x + y) % 2 == 0,
                piece => held == view.piece(piece),
            },
            Test::Not(inner) => !self.meets(inner, cell, view),
            Test::And(both) => both.iter().all(|test| self.meets(test, cell, view)),
            Test::Or(both) => both.iter().any(|test| self.meets(test, cell, view)),
            Test::Next(along, of) => {
                self.neighbours(cell, along, player).into_iter().any(|next| self.meets(of, next, view))
            }
            Test::Line(along, length, of) => {
                let members = if self.meets(of, cell, view) { self.meeting(of, view) } else { Vec::new() };
                let is_line =
                    |run: &[usize]| run.contains(&cell) && run.iter().all(|at| members.contains(at));
                let mut rays = members.iter().flat_map(|&first| self.rays(first, along, player));
                rays.any(|ray| ray.get(..*length).is_some_and(is_line))
            }
            Test::Joined(along, all) => {
                self.meets(&all[0], cell, view) && {
                    let group = self.group(cell, &self.meeting(&all[0], view), along, player);
                    all[1..].iter().all(|goal| group.iter().any(|&cell| self.meets(goal, cell, view)))
                }
            }
            Test::Begins(pattern) => !self.matches(pattern, cell, view).is_empty(),
        }
    }

    fn number(&self, number: &Number, view: &View) -> i32 {
        match number {
            Number::Fixed(number) => *number,
            Number::Counter(name) => view.position.counters[view.counter(name)],
            Number::Count(test) => self.meeting(test, view).len() as i32,
            Number::Minus(both) => self.number(&both[0], view) - self.number(&both[1], view),
        }
    }

    fn holds(&self, fact: &Fact, view: &View) -> bool {
        match fact {
            Fact::Over("no", test) => self.meeting(test, view).is_empty(),
            Fact::Over("all", test) => self.meeting(test, view).len() == self.cells.len(),
            Fact::Bare(test) | Fact::Over(_, test) => !self.meeting(test, view).is_empty(),
            Fact::Compare(left, sign, right) => match self.number(left, view) - self.number(right, view) {
                0 => ["=", "<=", ">="].contains(sign),
                ..0 => ["<", "<=", "!="].contains(sign),
                _ => [">", ">=", "!="].contains(sign),
            },
            Fact::Connected(along, of) => {
                let members = self.meeting(of, view);
                members.is_empty()
                    || self.group(members[0], &members, along, view.player).len() == members.len()
            }
            Fact::First => view.player == 0,
            Fact::Your(inner) => self.holds(inner, &View { player: 1 - view.player, ..view.clone() }),
            Fact::Not(inner) => !self.holds(inner, view),
            Fact::And(both) => both.iter().all(|fact| self.holds(fact, view)),
            Fact::Or(both) => both.iter().any(|fact| self.holds(fact, view)),
        }
    }

    fn matches(&self, pattern: &Pattern, start: usize, view: &View) -> Vec<Match> {
        let mut found = Vec::new();
        if !self.meets(&pattern.parts[0].0, start, view) {
            return found;
        }
        for ray in self.rays(start, pattern.along, view.player) {
            let mut begun: Vec<(Match, &[usize])> = vec![(Vec::new(), &ray)];
            for (test, mark) in &pattern.parts {
                let (least, most) = match *mark {
                    "" => (1, 1),
                    "*" => (0, usize::MAX),
                    "+" => (1, usize::MAX),
                    _ => (0, 1),
                };
                for (parts, rest) in std::mem::take(&mut begun) {
                    let run =
                        rest.iter().take(most).take_while(|&&cell| self.meets(test, cell, view)).count();
                    for (taken, rest) in (least..=run).map(|length| rest.split_at(length)) {
                        begun.push(([&parts[..], &[taken.to_vec()]].concat(), rest));
                    }
                }
            }
            begun.retain(|(_, rest)| rest.is_empty() || !pattern.to_edge);
            found.extend(begun.into_iter().map(|(parts, _)| parts));
        }
        found
    }
}

/// Turns and ends.
impl Rules {
    /// For each match, the cells that it changes, in the pattern's order.
    fn changes(&self, rewrite: &Rewrite, view: &View) -> Vec<Vec<(usize, Held)>> {
        let Some((left, right)) = &rewrite.cells else { return vec![Vec::new()] };
        let before = &view.position.cells;
        let changes = |found: Match| {
            let after = right.iter().flat_map(|part| match *part {
                Out::Put(word, like) => vec![view.piece(word); found[like].len()],
                Out::Moved(_, like) | Out::Keep(like) => {
                    found[like].iter().map(|&cell| before[cell]).collect()
                }
            });
            found.concat().into_iter().zip(after).filter(|&(cell, held)| before[cell] != held).collect()
        };
        (0..self.cells.len()).flat_map(|start| self.matches(left, start, view)).map(changes).collect()
    }

    fn apply(rewrite: &Rewrite, changes: &[(usize, Held)], view: &mut View) {
        changes.iter().for_each(|&(cell, held)| view.position.cells[cell] = held);
        if let Some((name, sign, amount)) = rewrite.effect {
            let place = view.counter(name);
            let counter = &mut view.position.counters[place];
            *counter = match sign {
                "+=" => *counter + amount,
                "-=" => *counter - amount,
                _ => amount,
            };
        }
    }

    fn act(&self, action: &Action, view: &View, rest: Rest) -> Vec<View> {
        let mut after = view.clone();
        match action {
            Action::Rewrite(rewrite) => {
                let taken = self.changes(rewrite, view).into_iter().map(|changes| {
                    let mut after =
                        View { here: changes.last().map(|last| last.0).or(view.here), ..view.clone() };
                    Self::apply(rewrite, &changes, &mut after);
                    after
                });
                let is_in_range =
                    |after: &View| after.position.counters.iter().all(|n| (0..=FULL).contains(n));
                return taken.filter(is_in_range).flat_map(|after| rest(&after)).collect();
            }
            Action::Every(rewrite) => {
                let mut seen = HashSet::new();
                for changes in self.changes(rewrite, view) {
                    if seen.insert(changes.iter().map(|change| change.0).collect::<BTreeSet<_>>()) {
                        Self::apply(rewrite, &changes, &mut after);
                    }
                }
                after.position.counters = after.position.counters.map(|number| number.clamp(0, FULL));
            }
            Action::Named => return self.lines(&self.step, view, rest),
            Action::Require(fact) if !self.holds(fact, view) => return Vec::new(),
            Action::Require(_) => {}
            Action::Again => after.again = true,
            Action::Take(most) => {
                let take =
                    |amount| Action::Rewrite(Rewrite { cells: None, effect: Some(("pool", "-=", amount)) });
                return (1..=*most).flat_map(|amount| self.act(&take(amount), view, rest)).collect();
            }
        }
        rest(&after)
    }

    fn step(&self, step: &Step, view: &View, rest: Rest) -> Vec<View> {
        let again = |after: &View| self.step(step, after, rest);
        match step.times {
            Times::Once => self.act(&step.action, view, rest),
            Times::May => [self.act(&step.action, view, rest), rest(view)].concat(),
            Times::MayRepeat => [self.act(&step.action, view, &again), rest(view)].concat(),
            Times::Repeat => Some(self.act(&step.action, view, &again))
                .filter(|ways| !ways.is_empty())
                .unwrap_or_else(|| rest(view)),
            Times::Hops => unreachable!("hops come second in a line"),
        }
    }

    /// Every place that a piece can hop on to from `view`, having left `start`.
    fn hops(&self, hop: &Action, start: &View, view: &View) -> Vec<View> {
        let (mut landed, mut next) = (vec![view.clone()], 0);
        while let Some(from) = landed.get(next).cloned() {
            for after in self.act(hop, &from, &|after| vec![after.clone()]) {
                landed
                    .extend((after.position != start.position && !landed.contains(&after)).then_some(after));
            }
            next += 1;
        }
        landed
    }

    fn chain(&self, steps: &[Step], is_first: bool, view: &View, rest: Rest) -> Vec<View> {
        let [step, later @ ..] = steps else { return rest(view) };
        let rest = |after: &View| match later {
            [Step { times: Times::Hops, action, .. }, later @ ..] => self
                .hops(action, view, after)
                .iter()
                .flat_map(|end| self.chain(later, false, end, rest))
                .collect(),
            _ => self.chain(later, false, after, rest),
        };
        match step.condition.as_ref().is_none_or(|fact| self.holds(fact, view)) {
            true => self.step(step, view, &rest),
            false if is_first => Vec::new(),
            false => rest(view),
        }
    }

    fn lines(&self, lines: &[Line], view: &View, rest: Rest) -> Vec<View> {
        let mut found = Vec::new();
        for line in lines {
            if line.is_else && !found.is_empty() {
                break;
            }
            found.extend(self.chain(&line.steps, true, view, rest));
        }
        found
    }

    pub fn start(&self) -> Position {
        let counters = [self.hand, self.hand, self.pool].map(Option::unwrap_or_default);
        let mut position = Position { cells: vec![Held::Empty; self.cells.len()], counters, mover: 0 };
        for (start, player) in self.starts.iter().flat_map(|start| [(start, 0), (start, 1)]) {
            let view = View::of(&position, player);
            match start {
                Start::Drawn(cells) => position.cells.clone_from(cells),
                Start::On(word, test) => self
                    .meeting(test, &view)
                    .into_iter()
                    .for_each(|cell| position.cells[cell] = view.piece(word)),
            }
        }
        position
    }

    /// The first player's margin in a finished position.
    pub fn final_lead(&self, position: &Position) -> i32 {
        let mover = position.mover;
        let lead =
            self.lead(position, &[1 - mover, mover], false).or_else(|| self.lead(position, &[mover], true));
        lead.unwrap_or([-1, 1][mover])
    }

    /// The winner, if there is one, by the first end that holds for one of some players.
    fn end(&self, position: &Position, players: &[usize], needs_no_move: bool) -> Option<Option<usize>> {
        self.lead(position, players, needs_no_move).map(|lead| (lead != 0).then_some(usize::from(lead < 0)))
    }

    fn lead(&self, position: &Position, players: &[usize], needs_no_move: bool) -> Option<i32> {
        for run in self.ends.chunk_by(|one, other| one.word == other.word && one.word != "score") {
            for &player in players {
                let view = View::of(position, player);
                let mut ends = run.iter().filter(|end| end.needs_no_move == needs_no_move);
                let Some(end) = ends.find(|end| end.condition.iter().all(|fact| self.holds(fact, &view)))
                else {
                    continue;
                };
                let lead = match &end.points {
                    Some(points) => {
                        self.number(points, &view) - self.number(points, &View::of(position, 1 - player))
                    }
                    None => i32::from(end.word == "win") - i32::from(end.word == "lose"),
                };
                return Some(lead * [1, -1][player]);
            }
        }
        None
    }

    /// The positions after each turn, or else the winner of a game that is over.
    pub fn successors(&self, position: &Position) -> Result<Vec<Position>, Option<usize>> {
        let mover = position.mover;
        self.end(position, &[1 - mover, mover], false).map_or(Ok(()), Err)?;
        let finish = |view: &View| self.chain(&self.after, false, view, &|end| vec![end.clone()]);
        let turns = self.lines(&self.moves, &View::of(position, mover), &finish);
        if turns.is_empty() {
            return Err(self.end(position, &[mover], true).unwrap_or(Some(1 - mover)));
        }
        let ended =
            |view: View| Position { mover: if view.again { mover } else { 1 - mover }, ..view.position };
        Ok(turns.into_iter().map(ended).collect())
    }
}
