//! A game as a typed value, and its text in the rules language.

use std::fmt::{Display, Formatter, Result};

/// A column and a row, each from 1.
pub type Point = (i32, i32);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Held {
    Empty,
    Wall,
    /// Its player and its kind.
    Piece(usize, usize),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Position {
    /// In the order of [`Rules::cells`].
    pub cells: Vec<Held>,
    /// Each player's `hand`, and the neutral `pool`.
    pub counters: [i32; 3],
    pub mover: usize,
}

pub const KINDS: [&str; 2] = ["man", "king"];
/// Every counter runs from 0 to this.
pub const FULL: i32 = 3;

#[derive(PartialEq)]
pub enum Form {
    Grid,
    GridWithout(Point),
    Hex,
    Graph(Vec<Vec<Point>>),
}

/// A condition about a cell.
#[derive(Clone, PartialEq)]
pub enum Test {
    /// One that is a word or a fixed phrase, such as `me` or `(row <= 2)`.
    Is(&'static str),
    Not(Box<Test>),
    And(Box<[Test; 2]>),
    Or(Box<[Test; 2]>),
    Next(&'static str, Box<Test>),
    Line(&'static str, usize, Box<Test>),
    Joined(&'static str, Box<[Test; 3]>),
    Begins(Pattern),
}

/// A condition about the position.
pub enum Fact {
    /// A test with no quantifier, which is left to hold at some cell.
    Bare(Test),
    Over(&'static str, Test),
    Compare(Number, &'static str, Number),
    Connected(&'static str, Test),
    First,
    Your(Box<Fact>),
    Not(Box<Fact>),
    And(Box<[Fact; 2]>),
    Or(Box<[Fact; 2]>),
}

pub enum Number {
    Fixed(i32),
    Counter(&'static str),
    Count(Test),
    Minus(Box<[Number; 2]>),
}

#[derive(Clone, PartialEq)]
pub struct Pattern {
    pub along: &'static str,
    /// Each with its mark of repetition, which is empty for one cell.
    pub parts: Vec<(Test, &'static str)>,
    pub to_edge: bool,
}

/// A part of a rewrite's right side. Each names the part of the left that it is as long as.
pub enum Out {
    Put(&'static str, usize),
    /// What that part held, written as this.
    Moved(Test, usize),
    Keep(usize),
}

pub struct Rewrite {
    pub cells: Option<(Pattern, Vec<Out>)>,
    /// A counter, `+=`, `-=` or `=`, and an amount.
    pub effect: Option<(&'static str, &'static str, i32)>,
}

pub enum Action {
    Rewrite(Rewrite),
    Every(Rewrite),
    /// The step that [`Rules::step`] defines.
    Named,
    Require(Fact),
    Again,
    /// From 1 to this many from the pool.
    Take(i32),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Times {
    Once,
    May,
    Repeat,
    MayRepeat,
    /// `may repeat` of a hop.
    Hops,
}

pub struct Step {
    pub times: Times,
    pub action: Action,
    pub condition: Option<Fact>,
}

/// A `move` or `step` line.
pub struct Line {
    pub is_else: bool,
    pub steps: Vec<Step>,
}

pub struct End {
    /// `win`, `lose`, `draw` or `score`.
    pub word: &'static str,
    pub points: Option<Number>,
    pub needs_no_move: bool,
    pub condition: Option<Fact>,
}

pub enum Start {
    On(&'static str, Test),
    Drawn(Vec<Held>),
}

pub struct Rules {
    pub form: Form,
    pub size: Point,
    /// From the top row, as a position is written.
    pub cells: Vec<Point>,
    pub kinds: usize,
    pub has_walls: bool,
    pub hand: Option<i32>,
    pub pool: Option<i32>,
    pub starts: Vec<Start>,
    pub step: Vec<Line>,
    pub moves: Vec<Line>,
    pub after: Vec<Step>,
    pub ends: Vec<End>,
}

fn joined<T: Display>(items: impl IntoIterator<Item = T>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

fn cell_name(&(x, y): &Point) -> String {
    format!("{}{y}", char::from(b'a' + x as u8 - 1))
}

impl Display for Test {
    fn fmt(&self, out: &mut Formatter) -> Result {
        match self {
            Self::Is(word) => write!(out, "{word}"),
            Self::Not(inner) => write!(out, "(not {inner})"),
            Self::And(both) => write!(out, "({} on {})", both[0], both[1]),
            Self::Or(both) => write!(out, "({} or {})", both[0], both[1]),
            Self::Next(along, of) => write!(out, "next({along}, {of})"),
            Self::Line(along, length, of) => write!(out, "line({along}, {length}, {of})"),
            Self::Joined(along, all) => write!(out, "joined({along}, {})", joined(all.iter(), ", ")),
            Self::Begins(pattern) => write!(out, "[{pattern}]"),
        }
    }
}

impl Display for Fact {
    fn fmt(&self, out: &mut Formatter) -> Result {
        match self {
            Self::Bare(test) => write!(out, "{test}"),
            Self::Over(word, test) => write!(out, "({word} {test})"),
            Self::Compare(left, sign, right) => write!(out, "({left} {sign} {right})"),
            Self::Connected(along, of) => write!(out, "connected({along}, {of})"),
            Self::First => write!(out, "first"),
            Self::Your(inner) => write!(out, "your ({inner})"),
            Self::Not(inner) => write!(out, "(not {inner})"),
            Self::And(both) => write!(out, "({} and {})", both[0], both[1]),
            Self::Or(both) => write!(out, "({} or {})", both[0], both[1]),
        }
    }
}

impl Display for Number {
    fn fmt(&self, out: &mut Formatter) -> Result {
        match self {
            Self::Fixed(number) => write!(out, "{number}"),
            Self::Counter(name) => write!(out, "{name}"),
            Self::Count(test) => write!(out, "count({test})"),
            Self::Minus(both) => write!(out, "({} - {})", both[0], both[1]),
        }
    }
}

impl Display for Pattern {
    fn fmt(&self, out: &mut Formatter) -> Result {
        let parts = joined(self.parts.iter().map(|(test, mark)| format!("{test}{mark}")), " ");
        let colon = if self.along.is_empty() { "" } else { ": " };
        write!(out, "{}{colon}{parts}{}", self.along, if self.to_edge { " |" } else { "" })
    }
}

impl Display for Rewrite {
    fn fmt(&self, out: &mut Formatter) -> Result {
        let cells = self.cells.iter().map(|(left, right)| {
            let text = |part: &Out| match part {
                Out::Put(word, like) => format!("{word}{}", left.parts[*like].1),
                Out::Moved(test, like) => format!("{test}{}", left.parts[*like].1),
                Out::Keep(like) => format!("?{}", left.parts[*like].1),
            };
            format!("{left} -> {}", joined(right.iter().map(text), " "))
        });
        let effect = self.effect.map(|(counter, sign, amount)| format!("{counter} {sign} {amount}"));
        let text = joined(cells.chain(effect), ", ");
        write!(out, "{}", if text.is_empty() { "pass" } else { &text })
    }
}

impl Display for Step {
    fn fmt(&self, out: &mut Formatter) -> Result {
        out.write_str(match self.times {
            Times::Once => "",
            Times::May => "may ",
            Times::Repeat => "repeat ",
            Times::MayRepeat | Times::Hops => "may repeat ",
        })?;
        match &self.action {
            Action::Rewrite(rewrite) => write!(out, "{rewrite}"),
            Action::Every(rewrite) => write!(out, "every {rewrite}"),
            Action::Named => write!(out, "named"),
            Action::Require(fact) => write!(out, "require {fact}"),
            Action::Again => write!(out, "again"),
            Action::Take(most) => write!(out, "for k in 1..{most}: pool -= k"),
        }?;
        self.condition.iter().try_for_each(|fact| write!(out, " if {fact}"))
    }
}

impl Display for End {
    fn fmt(&self, out: &mut Formatter) -> Result {
        let no_move = self.needs_no_move.then(|| "no move".to_owned());
        let condition =
            joined(no_move.into_iter().chain(self.condition.as_ref().map(Fact::to_string)), " and ");
        match &self.points {
            Some(points) => write!(out, "score {points} if {condition}"),
            None => write!(out, "{} {condition}", self.word),
        }
    }
}

impl Display for Rules {
    fn fmt(&self, out: &mut Formatter) -> Result {
        let (width, height) = self.size;
        let mut lines = vec![match &self.form {
            Form::Grid => format!("board grid({width}, {height})"),
            Form::GridWithout(hole) => format!("board grid({width}, {height}) where not {}", cell_name(hole)),
            Form::Hex => format!("board hex({width}, {height})"),
            Form::Graph(lines) => {
                let line = |points: &Vec<Point>| joined(points.iter().map(cell_name), " ");
                format!("board graph {}", joined(lines.iter().map(line), ", "))
            }
        }];
        lines.push("define ahead = forward-left, forward-right".into());
        lines.extend(KINDS[..self.kinds].iter().map(|kind| format!("piece {kind}")));
        lines.extend(self.has_walls.then(|| "neutral piece wall".into()));
        lines.extend(self.hand.map(|start| format!("counter hand = {start} in 0..{FULL}")));
        lines.extend(self.pool.map(|start| format!("neutral counter pool = {start} in 0..{FULL}")));
        lines.extend(self.starts.iter().map(|start| match start {
            Start::On(piece, test) => format!("start {piece} on {test}"),
            Start::Drawn(cells) => format!("start \"{}\"", self.board_text(cells)),
        }));
        for (head, list) in [("step named:", &self.step), ("move", &self.moves)] {
            for Line { is_else, steps } in list {
                lines.push(format!(
                    "{}{head} {}",
                    if *is_else { "else " } else { "" },
                    joined(steps, " then ")
                ));
            }
        }
        lines.extend(self.after.iter().map(|step| format!("after {step}")));
        lines.extend(self.ends.iter().map(End::to_string));
        out.write_str(&lines.join("\n"))
    }
}

impl Rules {
    fn board_text(&self, cells: &[Held]) -> String {
        let mut text = String::new();
        for (place, held) in cells.iter().enumerate() {
            text.extend((place > 0 && self.cells[place - 1].1 != self.cells[place].1).then_some('/'));
            text += match *held {
                Held::Empty => ".",
                Held::Wall => "w",
                Held::Piece(player, _) if self.kinds == 1 => ["x", "o"][player],
                Held::Piece(player, kind) => [["m1", "m2"], ["k1", "k2"]][kind][player],
            };
        }
        text
    }

    pub fn position_text(&self, Position { cells, counters, mover }: &Position) -> String {
        let hand = self.hand.map(|_| format!(" hand={}:{}", counters[0], counters[1])).unwrap_or_default();
        let pool = self.pool.map(|_| format!(" pool={}", counters[2])).unwrap_or_default();
        format!("{}{hand}{pool} {}", self.board_text(cells), mover + 1)
    }
}
