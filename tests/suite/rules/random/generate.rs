//! Random games. A rewrite always changes the last cell that it writes, so that `here` is plain to see.

use fastrand::Rng;

use super::model::Out::{Keep, Moved, Put};
use super::model::Test::Is;
use super::model::{
    Action, End, FULL, Fact, Form, Held, KINDS, Line, Number, Out, Pattern, Point, Rewrite, Rules, Start,
    Step, Test, Times,
};

struct Maker<'a> {
    rng: &'a mut Rng,
    rules: Rules,
    /// Whether the rules keep to what looks the same from every side.
    is_even: bool,
}

fn and(one: Test, other: Test) -> Test {
    Test::And(Box::new([one, other]))
}

fn rewrite(along: &'static str, parts: Vec<(Test, &'static str)>, right: Vec<Out>) -> Rewrite {
    Rewrite { cells: Some((Pattern { along, parts, to_edge: false }, right)), effect: None }
}

fn once(action: Action) -> Step {
    Step { times: Times::Once, action, condition: None }
}

/// A tiny game with any kind of turn.
pub fn tiny(rng: &mut Rng) -> Rules {
    let size = rng.choice([(3, 2), (2, 3), (3, 3), (3, 3), (4, 2), (2, 4), (2, 2)]).unwrap();
    let kinds = rng.choice([0, 1, 1, 1, 2, 2]).unwrap();
    let mut maker = Maker::new(rng, size, kinds, 3);
    maker.start();
    maker.rules.step = maker.lines(2, &|maker| maker.steps(false));
    maker.rules.moves =
        maker.lines(3, &|maker| if maker.one_in(10) { maker.hops() } else { maker.steps(true) });
    if maker.one_in(4) {
        maker.rules.after = vec![maker.later_step()];
    }
    maker.with_ends()
}

/// A larger game of a few pieces that move freely, which is the kind that gets an index.
pub fn roaming(rng: &mut Rng) -> Rules {
    let size = rng.choice([(4, 3), (3, 4), (4, 4), (3, 5)]).unwrap();
    let kinds = rng.choice([1, 1, 1, 2]).unwrap();
    let mut maker = Maker::new(rng, size, kinds, 6);
    maker.rules.starts.push(Start::On("man", and(Is("home"), Is("(column <= 3)"))));
    maker.rules.moves = maker.lines(2, &|maker| {
        let first = if maker.one_in(2) { maker.walk() } else { maker.chosen() };
        let mut steps = vec![once(Action::Rewrite(first))];
        steps[0].condition = maker.one_in(4).then(|| maker.condition());
        steps.extend(maker.one_in(2).then(|| maker.later_step()));
        steps
    });
    let steps = vec![once(Action::Rewrite(maker.walk()))];
    let is_else = maker.one_in(3);
    maker.rules.moves.push(Line { is_else, steps });
    maker.with_ends()
}

/// The board and the conditions.
impl<'a> Maker<'a> {
    /// One game in `rarity` has each of walls, hands and a pool.
    fn new(rng: &'a mut Rng, size: Point, kinds: usize, rarity: u32) -> Self {
        let (width, height) = size;
        let rows = (1..=height).rev().map(|y| (1..=width).map(|x| (x, y)).collect::<Vec<_>>());
        let form = match rng.u32(..8) {
            0 => Form::Hex,
            1 => Form::GridWithout((rng.i32(1..=width), rng.i32(1..=height))),
            2 => {
                let columns = (1..=width).filter(|&x| x == 1 || rng.bool());
                Form::Graph(
                    rows.clone().chain(columns.map(|x| (1..=height).map(|y| (x, y)).collect())).collect(),
                )
            }
            _ => Form::Grid,
        };
        let cells = rows.flatten().filter(|&cell| form != Form::GridWithout(cell)).collect();
        let mut counter = || (rng.u32(..rarity) == 0).then(|| rng.i32(0..=FULL));
        let (hand, pool) = (counter().filter(|_| kinds > 0), counter());
        let has_walls = kinds == 0 || rng.u32(..rarity) == 0;
        let (starts, step, moves, after, ends) = Default::default();
        let rules =
            Rules { form, size, cells, kinds, has_walls, hand, pool, starts, step, moves, after, ends };
        Self { is_even: rng.bool(), rng, rules }
    }

    fn one_in(&mut self, chances: u32) -> bool {
        self.rng.u32(..chances) == 0
    }

    fn pick<T: Copy>(&mut self, all: &[T]) -> T {
        all[self.rng.usize(..all.len())]
    }

    fn along(&mut self) -> &'static str {
        let is_even = self.is_even || self.one_in(3);
        match self.rules.form {
            Form::Graph(_) => self.pick(&["around", "orthogonal"]),
            Form::Hex if is_even => "around",
            Form::Hex => self.pick(&["around", "orthogonal", "sideways", "ahead", "right"]),
            _ if is_even => {
                self.pick(&["around", "around", "orthogonal", "orthogonal", "diagonal", "leap(1, 2)"])
            }
            _ => self.pick(&["sideways", "ahead", "forward", "right", "north"]),
        }
    }

    /// A word for what a player moves, and one for what they take.
    fn sides(&self) -> (&'static str, &'static str) {
        if self.rules.kinds == 0 { ("wall", "wall") } else { ("me", "you") }
    }

    /// One kind of piece.
    fn piece(&mut self) -> &'static str {
        let kinds = self.rules.kinds;
        match kinds {
            0 => "wall",
            _ if self.rules.has_walls && self.one_in(3) => "wall",
            _ if self.one_in(10) => "(your man)",
            _ => self.pick(&KINDS[..kinds]),
        }
    }

    fn content(&mut self) -> Test {
        let ((me, you), piece) = (self.sides(), self.piece());
        Is(self.pick(&[me, me, you, ".", piece]))
    }

    fn region(&mut self) -> Test {
        let regions = ["border", "((x + y) % 2 = 0)", "home", "far", "far", "(column <= 2)", "(x = 1)"];
        Is(self.pick(&regions[..if self.is_even { 2 } else { regions.len() }]))
    }

    fn test(&mut self, depth: u32) -> Test {
        let inner = depth.saturating_sub(1);
        match self.rng.u32(..if depth == 0 { 3 } else { 10 }) {
            0 | 1 => self.content(),
            2 => self.region(),
            3 => Test::Not(Box::new(self.test(inner))),
            4 => and(self.test(inner), self.test(inner)),
            5 => Test::Or(Box::new([self.test(inner), self.test(inner)])),
            6 => Test::Next(self.along(), Box::new(self.test(inner))),
            7 => Test::Line(self.along(), self.rng.usize(2..=3), Box::new(self.test(inner))),
            8 => Test::Joined(self.along(), Box::new([self.content(), self.test(0), self.region()])),
            _ => {
                let parts = vec![
                    (self.content(), ""),
                    (self.test(inner), self.pick(&["", "+", "*"])),
                    (self.test(0), ""),
                ];
                Test::Begins(Pattern { along: self.along(), parts, to_edge: self.one_in(4) })
            }
        }
    }

    fn counter(&mut self) -> Option<&'static str> {
        let Rules { hand, pool, .. } = self.rules;
        let all = [("hand", hand), ("your hand", hand), ("pool", pool)];
        self.rng.choice(all.into_iter().filter_map(|(name, start)| start.map(|_| name)).collect::<Vec<_>>())
    }

    fn number(&mut self) -> Number {
        match (self.rng.u32(..6), self.counter()) {
            (0..3, Some(name)) => Number::Counter(name),
            (3, _) => Number::Minus(Box::new([self.number(), self.number()])),
            (4, _) => Number::Count(self.test(1)),
            _ => Number::Count(self.content()),
        }
    }

    fn fact(&mut self, depth: u32) -> Fact {
        match self.rng.u32(..if depth == 0 { 7 } else { 11 }) {
            0 | 1 => Fact::Over(self.pick(&["any", "no", "no", "all"]), self.test(2)),
            2..5 => {
                let right = if self.one_in(3) { self.number() } else { Number::Fixed(self.rng.i32(0..4)) };
                Fact::Compare(self.number(), self.pick(&["=", "!=", "<", "<=", ">", ">="]), right)
            }
            5 if !self.is_even => Fact::First,
            5 | 6 => Fact::Connected(self.along(), self.content()),
            7 => Fact::Your(Box::new(self.fact(depth - 1))),
            8 => Fact::Not(Box::new(self.fact(depth - 1))),
            9 => Fact::And(Box::new([self.fact(depth - 1), self.fact(depth - 1)])),
            _ => Fact::Or(Box::new([self.fact(depth - 1), self.fact(depth - 1)])),
        }
    }

    fn condition(&mut self) -> Fact {
        match self.rng.u32(..4) {
            0 if self.one_in(2) => Fact::Bare(and(Is("here"), self.test(0))),
            0 => Fact::Over("any", and(Is("here"), self.test(1))),
            1 => Fact::Bare(and(self.content(), self.test(1))),
            _ => self.fact(1),
        }
    }

    fn start(&mut self) {
        if self.one_in(3) {
            let (kinds, has_walls) = (self.rules.kinds, self.rules.has_walls);
            let mut all = vec![Held::Empty; 1 + 2 * kinds];
            all.extend((0..2 * kinds).map(|sort| Held::Piece(sort % 2, sort / 2)));
            all.extend(has_walls.then_some(Held::Wall));
            let cells = (0..self.rules.cells.len()).map(|_| self.pick(&all)).collect();
            self.rules.starts.push(Start::Drawn(cells));
        }
        for _ in 0..self.rng.u32(..3) {
            let cells = if self.one_in(2) { Is("home") } else { and(Is("home"), self.region()) };
            let start = Start::On(self.piece(), cells);
            self.rules.starts.push(start);
        }
    }

    fn with_ends(mut self) -> Rules {
        for _ in 0..self.rng.u32(..4) {
            let (word, me) =
                (self.pick(&["win", "win", "win", "lose", "lose", "draw", "score"]), Is(self.sides().0));
            let condition = match self.rng.u32(..6) {
                0 => Fact::Bare(Test::Line(self.along(), 3, Box::new(me))),
                1 => Fact::Bare(and(me, self.region())),
                2 => Fact::Bare(Test::Joined(self.along(), Box::new([me, Is("home"), Is("far")]))),
                _ => self.fact(1),
            };
            let needs_no_move = self.one_in(4);
            let condition = (!needs_no_move || self.one_in(2)).then_some(condition);
            let points = (word == "score").then(|| self.number());
            self.rules.ends.push(End { word, points, needs_no_move, condition });
        }
        self.rules
    }
}

/// Turns.
impl Maker<'_> {
    /// The left and the right side of a piece that moves.
    fn mover(&mut self) -> (Test, Out) {
        let plain = Is(if self.one_in(4) { self.piece() } else { self.sides().0 });
        match self.rng.u32(..8) {
            0 | 1 => (and(plain.clone(), Is("here")), Moved(plain, 0)),
            2 => (and(plain.clone(), self.test(1)), Moved(plain, 0)),
            3 => {
                let either = Test::Or(Box::new([plain, and(Is(self.piece()), self.region())]));
                (either.clone(), Moved(either, 0))
            }
            _ => (plain.clone(), Moved(plain, 0)),
        }
    }

    fn target(&mut self) -> (Test, &'static str) {
        (if self.one_in(5) { and(Is("."), self.test(1)) } else { Is(".") }, "")
    }

    fn walk(&mut self) -> Rewrite {
        let along = if self.one_in(8) { "anywhere" } else { self.along() };
        let (left, right) = self.mover();
        rewrite(along, vec![(left, ""), self.target()], vec![Put(".", 0), right])
    }

    fn chosen(&mut self) -> Rewrite {
        let ((left, right), along, (me, you)) = (self.mover(), self.along(), self.sides());
        let (left, piece, full) = ((left, ""), self.piece(), Test::Not(Box::new(Is("."))));
        let has_sides = self.rules.kinds > 0;
        let mut made = match self.rng.u32(..14) {
            0..3 => rewrite("", vec![self.target()], vec![Put(piece, 0)]),
            3 => rewrite(along, vec![self.target(), self.target()], vec![Put(piece, 0), Put(piece, 1)]),
            4 => rewrite("", vec![(and(Is(you), self.test(1)), "")], vec![Put(".", 0)]),
            5 => rewrite(
                along,
                vec![left, (Is(you), ""), self.target()],
                vec![Put(".", 0), Put(".", 1), right],
            ),
            6 => {
                let parts = vec![left, (Is("."), self.pick(&["*", "+", "{0..1}"])), self.target()];
                rewrite(along, parts, vec![Put(".", 0), Put(".", 1), right])
            }
            7 => {
                let parts = vec![left, (full.clone(), "+"), self.target()];
                rewrite(along, parts, vec![Put(".", 0), right, Moved(full, 1)])
            }
            8 if has_sides => {
                rewrite(along, vec![(Is(me), ""), (Is(you), "")], vec![Put(".", 0), Moved(Is(me), 0)])
            }
            9 if has_sides => {
                rewrite(along, vec![(Is(me), ""), (Is(you), "")], vec![Moved(Is(you), 1), Moved(Is(me), 0)])
            }
            10 if self.rules.kinds == 2 => rewrite("", vec![(Is("man"), "")], vec![Put("king", 0)]),
            11 => Rewrite { cells: None, effect: None },
            _ => self.walk(),
        };
        if let Some((pattern, _)) = &mut made.cells {
            pattern.to_edge = !pattern.along.is_empty() && self.one_in(10);
        }
        if made.cells.is_none() || self.one_in(2) {
            let (sign, amount) = self.pick(&[("-=", 1), ("-=", 1), ("+=", 1), ("+=", 2), ("=", 0), ("=", 2)]);
            made.effect = self.counter().map(|name| (name, sign, amount));
        }
        made
    }

    fn every(&mut self) -> Rewrite {
        let ((me, you), along) = (self.sides(), self.along());
        let (mover, put) =
            ((and(Is(me), Is("here")), ""), if you == "you" && self.one_in(2) { "man" } else { "." });
        let mut made = match self.rng.u32(..4) {
            0 => {
                rewrite(along, vec![mover, (Is(you), "+"), (Is(me), "")], vec![Keep(0), Put(put, 1), Keep(2)])
            }
            1 => rewrite(along, vec![mover, (Is(you), "")], vec![Keep(0), Put(put, 1)]),
            2 if self.rules.kinds == 2 => {
                rewrite("", vec![(and(Is("man"), self.region()), "")], vec![Put("king", 0)])
            }
            _ => rewrite("", vec![(and(Is(you), self.test(1)), "")], vec![Put(put, 0)]),
        };
        made.effect = self.counter().map(|name| (name, self.pick(&["+=", "-="]), 1));
        made
    }

    /// A piece goes on from where it landed, over another.
    fn jump(&mut self, along: &'static str, captures: bool) -> Action {
        let (me, you) = self.sides();
        let over = if captures { Is(you) } else { Test::Not(Box::new(Is("."))) };
        let parts = vec![(and(Is(me), Is("here")), ""), (over, ""), (Is("."), "")];
        let middle = if captures { Put(".", 1) } else { Keep(1) };
        Action::Rewrite(rewrite(along, parts, vec![Put(".", 0), middle, Moved(Is(me), 0)]))
    }

    fn hops(&mut self) -> Vec<Step> {
        vec![
            once(self.jump("around", false)),
            Step { times: Times::Hops, ..once(self.jump("around", false)) },
        ]
    }

    fn later_step(&mut self) -> Step {
        let along = self.along();
        let mut step = match self.rng.u32(..10) {
            0 | 1 => once(Action::Every(self.every())),
            2 | 3 => return Step { condition: Some(self.condition()), ..once(Action::Again) },
            4 | 5 => once(Action::Require(self.condition())),
            6 => {
                Step { times: self.pick(&[Times::Repeat, Times::MayRepeat]), ..once(self.jump(along, true)) }
            }
            _ => {
                Step { times: self.pick(&[Times::Once, Times::May]), ..once(Action::Rewrite(self.chosen())) }
            }
        };
        step.condition = self.one_in(3).then(|| self.condition());
        step
    }

    fn steps(&mut self, is_move: bool) -> Vec<Step> {
        let mut steps = vec![once(Action::Rewrite(self.chosen()))];
        steps[0].condition = self.one_in(4).then(|| self.condition());
        match self.rng.u32(..10) {
            0 if is_move => steps[0].action = Action::Named,
            1 if is_move => {
                steps.push(Step { times: self.pick(&[Times::Once, Times::May]), ..once(Action::Named) })
            }
            2 if self.rules.pool.is_some() => steps.insert(self.rng.usize(..2), once(Action::Take(2))),
            3 => steps[0] = self.later_step(),
            4..7 => steps.push(self.later_step()),
            _ => {}
        }
        steps
    }

    fn lines(&mut self, most: usize, steps: &dyn Fn(&mut Self) -> Vec<Step>) -> Vec<Line> {
        let count = self.rng.usize(1..=most);
        (0..count).map(|place| Line { is_else: place > 0 && self.one_in(3), steps: steps(self) }).collect()
    }
}
