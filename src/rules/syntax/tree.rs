//! The syntax tree of a rules file.

use crate::game::Text;
use crate::rules::source::Span;

#[derive(Debug, Clone)]
pub(in crate::rules) struct Name {
    pub text: String,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub(in crate::rules) struct Line {
    /// Its first word.
    pub span: Span,
    /// From `when`: the options under which it holds.
    pub when: Option<Expr>,
    /// From `instead`: whether it replaces the lines of its kind in the file extended.
    pub replaces: bool,
    pub statement: Statement,
    /// What an end says has happened.
    pub reason: Option<Text>,
}

#[derive(Debug, Clone)]
pub(in crate::rules) enum Statement {
    Extends(Name),
    Title(Text),
    About(Text),
    Option(OptionLine),
    Require(Expr, String),
    Board(BoardLine),
    Path(Name, Vec<Vec<Name>>),
    ShowBars(Expr),
    Piece(PieceLine),
    Counter(CounterLine),
    Define(Definition),
    StartOn {
        piece: Expr,
        cells: Expr,
    },
    StartAs(Name),
    /// One way to take a named step. A turn is the step named `move`.
    Step {
        name: Name,
        is_fallback: bool,
        chain: Vec<Step>,
    },
    After(Vec<Step>),
    End(Verdict, Expr),
    Score {
        points: Expr,
        when: Expr,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::rules) enum Verdict {
    Win,
    Lose,
    Draw,
}

#[derive(Debug, Clone)]
pub(in crate::rules) struct OptionLine {
    pub name: Name,
    pub default: String,
    pub values: OptionValues,
    pub help: Text,
}

#[derive(Debug, Clone)]
pub(in crate::rules) enum OptionValues {
    Range(u32, u32),
    Choices(Vec<String>),
}

#[derive(Debug, Clone)]
pub(in crate::rules) enum BoardLine {
    /// `grid`, `hex` or `edges`, with its sizes and the cells to keep.
    Regular { form: Name, sizes: Vec<Expr>, keep: Option<Expr> },
    /// Lines of cells.
    Graph(Vec<Vec<Name>>),
}

#[derive(Debug, Clone)]
pub(in crate::rules) struct PieceLine {
    pub name: Name,
    pub is_neutral: bool,
    pub looks: Vec<Name>,
    pub label: Option<Text>,
}

#[derive(Debug, Clone)]
pub(in crate::rules) struct CounterLine {
    pub name: Name,
    pub is_neutral: bool,
    pub start: Expr,
    pub range: Option<[Expr; 2]>,
    pub label: Option<Text>,
}

#[derive(Debug, Clone)]
pub(in crate::rules) struct Definition {
    pub name: Name,
    pub parameters: Vec<Name>,
    pub body: Expr,
}

/// `k in 1..n`.
#[derive(Debug, Clone)]
pub(in crate::rules) struct Binder {
    pub name: Name,
    pub range: [Expr; 2],
}

/// One step of a turn.
#[derive(Debug, Clone)]
pub(in crate::rules) struct Step {
    pub span: Span,
    pub binders: Vec<Binder>,
    pub is_optional: bool,
    pub repeats: bool,
    pub action: Action,
    pub condition: Option<Expr>,
}

#[derive(Debug, Clone)]
pub(in crate::rules) enum Action {
    Rewrite(Rewrite),
    /// All of a rewrite's matches at once.
    Every(Rewrite),
    Named(Name),
    Require(Expr),
    Again,
}

/// A pass has no pattern and no effects.
#[derive(Debug, Clone)]
pub(in crate::rules) struct Rewrite {
    pub span: Span,
    pub cells: Option<(Pattern, Vec<Part>)>,
    pub effects: Vec<Effect>,
}

/// `hand -= 1`.
#[derive(Debug, Clone)]
pub(in crate::rules) struct Effect {
    pub counter: Expr,
    /// 1 to add, -1 to take away, and `None` to set.
    pub sign: Option<i64>,
    pub amount: Expr,
}

#[derive(Debug, Clone)]
pub(in crate::rules) struct Pattern {
    pub span: Span,
    pub along: Option<Expr>,
    pub from_edge: bool,
    pub parts: Vec<Part>,
    pub to_edge: bool,
}

/// Cells that repeat together.
#[derive(Debug, Clone)]
pub(in crate::rules) struct Part {
    pub items: Vec<Item>,
    /// The least and the most times, if it repeats. The most may be unlimited.
    pub repeat: Option<(Expr, Option<Expr>)>,
}

/// One cell of a pattern.
#[derive(Debug, Clone)]
pub(in crate::rules) struct Item {
    pub test: Expr,
    /// Its tokens, by which the right side of a rewrite refers to the left.
    pub spelling: String,
}

#[derive(Debug, Clone)]
pub(in crate::rules) struct Expr {
    pub span: Span,
    pub form: Form,
}

#[derive(Debug, Clone)]
pub(in crate::rules) enum Form {
    Number(i64),
    Text(String),
    Name(String),
    Empty,
    Anything,
    NoMove,
    Your(Box<Expr>),
    Not(Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
    /// Over the cells, or over a binder's numbers.
    Over(Quantifier, Option<Box<Binder>>, Box<Expr>),
    Call(Name, Vec<Expr>),
    Match(Box<Pattern>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::rules) enum Quantifier {
    Any,
    All,
    No,
    Count,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::rules) enum Operator {
    Or,
    And,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Plus,
    Minus,
    Times,
    Divide,
    Remainder,
}

impl Expr {
    /// The expressions directly inside it.
    pub(in crate::rules) fn children(&self) -> Vec<&Self> {
        match &self.form {
            Form::Your(inner) | Form::Not(inner) => vec![inner],
            Form::Binary(_, both) => both.iter().collect(),
            Form::Over(_, binder, body) => {
                binder.iter().flat_map(|binder| &binder.range).chain([&**body]).collect()
            }
            Form::Call(_, arguments) => arguments.iter().collect(),
            Form::Match(pattern) => pattern.expressions(),
            _ => Vec::new(),
        }
    }

    /// Whether it has a name, of a value or of a function, that is wanted.
    pub(in crate::rules) fn mentions(&self, is_wanted: &dyn Fn(&str) -> bool) -> bool {
        matches!(&self.form, Form::Name(text) | Form::Call(Name { text, .. }, _) if is_wanted(text))
            || self.children().into_iter().any(|child| child.mentions(is_wanted))
    }

    /// The parts that `and` joins.
    pub(in crate::rules) fn conjuncts(&self) -> Vec<&Self> {
        match &self.form {
            Form::Binary(Operator::And, both) => both.iter().flat_map(Self::conjuncts).collect(),
            _ => vec![self],
        }
    }
}

impl Part {
    fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let times = self.repeat.iter().flat_map(|(least, most)| most.iter().chain([least]));
        self.items.iter().map(|item| &item.test).chain(times)
    }
}

impl Pattern {
    fn expressions(&self) -> Vec<&Expr> {
        self.along.iter().chain(self.parts.iter().flat_map(Part::expressions)).collect()
    }
}

impl Rewrite {
    pub(in crate::rules) fn expressions(&self) -> Vec<&Expr> {
        let mut found: Vec<&Expr> =
            self.effects.iter().flat_map(|effect| [&effect.counter, &effect.amount]).collect();
        if let Some((left, right)) = &self.cells {
            found.extend(left.expressions().into_iter().chain(right.iter().flat_map(Part::expressions)));
        }
        found
    }
}

impl Step {
    /// All but those of its binders.
    pub(in crate::rules) fn expressions(&self) -> Vec<&Expr> {
        let inside = match &self.action {
            Action::Rewrite(rewrite) | Action::Every(rewrite) => rewrite.expressions(),
            Action::Require(condition) => vec![condition],
            Action::Named(_) | Action::Again => Vec::new(),
        };
        inside.into_iter().chain(&self.condition).collect()
    }
}

impl Statement {
    pub(in crate::rules) fn expressions(&self) -> Vec<&Expr> {
        match self {
            Self::Require(only, _) | Self::ShowBars(only) | Self::End(_, only) => vec![only],
            Self::Board(BoardLine::Regular { sizes, keep, .. }) => sizes.iter().chain(keep).collect(),
            Self::Counter(counter) => counter.range.iter().flatten().chain([&counter.start]).collect(),
            Self::Define(definition) => vec![&definition.body],
            Self::StartOn { piece: one, cells: other } | Self::Score { points: one, when: other } => {
                vec![one, other]
            }
            Self::Step { chain, .. } | Self::After(chain) => {
                chain.iter().flat_map(Step::expressions).collect()
            }
            _ => Vec::new(),
        }
    }
}
