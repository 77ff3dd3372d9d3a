//! Ranges and lists of options: `gobblers:sizes=1..3,uncover=cover+instant`.

use std::collections::HashSet;

use crate::error::{Error, Result};
use crate::registry::{AnyGame, Definition, GameName, Registry};
use crate::text::{grouped, quoted};

/// The variants of one game that a name with ranges (`n=3..8`, `target=c4..c6`) and lists
/// (`uncover=cover+instant`) stands for. The last option changes fastest.
#[derive(Clone)]
pub struct Variants {
    registry: Registry,
    /// Kept, so that every variant of a rules file is of the same text.
    definition: Definition,
    typed: GameName,
    /// The values of each option of `typed`.
    values: Vec<Vec<String>>,
    may_read_files: bool,
    has_listed_values: bool,
}

/// One of some [`Variants`].
pub(crate) struct Member {
    /// Its game's name, or if it has none, its name as typed.
    pub(super) name: String,
    /// The options that tell it from the others.
    pub(super) label: String,
    /// Its game, unless the options do not go together.
    pub(crate) game: Result<AnyGame>,
}

impl Variants {
    /// The most variants that the ranges and lists of one name may stand for.
    pub const MOST: usize = 10_000;
    /// The most variants with those from files. There are 274,668 graphs on 9 vertices.
    const MOST_LISTED: usize = 1_000_000;

    /// Whether the name has a range or a list in it.
    pub fn are_named_by(name: &str) -> bool {
        let several =
            |(_, value): &(String, String)| list(value).iter().any(|item| item != value || is_range(item));
        GameName::parse(name).is_ok_and(|name| name.options.iter().any(several))
    }

    /// Reads a name, checking each value against its option. Options may read files.
    pub fn parse(registry: &Registry, name: &str) -> Result<Self> {
        let mut typed = GameName::parse(name)?;
        let definition = registry.family(&typed.game, true)?.into_owned();
        let mut values = Vec::new();
        for (name, text) in &mut typed.options {
            let option = definition.find_option(name)?;
            name.clone_from(&option.name);
            let (mut distinct, mut seen) = (Vec::new(), HashSet::new());
            for item in list(text) {
                for value in range(item)? {
                    let value = option.read(&value)?;
                    if seen.insert(value.clone()) {
                        distinct.push(value);
                    }
                }
                refuse_too_many(distinct.len() as u128, Self::MOST)?;
            }
            values.push(distinct);
        }
        refuse_too_many(combinations(&values), Self::MOST)?;
        Ok(Self {
            registry: registry.clone(),
            definition,
            typed,
            values,
            may_read_files: true,
            has_listed_values: false,
        })
    }

    /// For a name from a stranger: its options may not read files.
    #[must_use]
    pub fn without_files(self) -> Self {
        Self { may_read_files: false, ..self }
    }

    /// Puts in place of each file of several values, such as one of many graphs, those values in its order.
    /// [`sweep`](super::sweep) and [`compare`](super::compare) do this themselves.
    pub fn listed(mut self) -> Result<Self> {
        if !self.may_read_files || self.has_listed_values {
            return Ok(self);
        }
        let list_values = self.definition.list_values;
        for ((option, _), values) in self.typed.options.iter().zip(&mut self.values) {
            for value in std::mem::take(values) {
                let listed = list_values(option, &value)?;
                self.has_listed_values |= listed.is_some();
                values.extend(listed.unwrap_or_else(|| vec![value]));
            }
        }
        refuse_too_many(combinations(&self.values), Self::MOST_LISTED)?;
        Ok(self)
    }

    /// Whether [`Variants::listed`] found any such file.
    pub fn has_listed_values(&self) -> bool {
        self.has_listed_values
    }

    /// The name that was read.
    pub fn name(&self) -> String {
        self.typed.to_string()
    }

    /// Each variant's name, in order.
    pub fn names(&self) -> Vec<String> {
        self.each().map(|name| name.to_string()).collect()
    }

    /// Each variant, in order. If none is a valid game, the mistake is in the name, and this fails.
    pub(crate) fn members(&self) -> Result<impl Iterator<Item = Member>> {
        let build = |name: &GameName| match self.may_read_files {
            true => self.definition.build(&name.options, true),
            false => self.registry.build(name, false),
        };
        if let Some(first) = self.each().next().filter(|_| self.each().all(|name| build(&name).is_err())) {
            build(&first)?;
        }
        Ok(self.each().map(move |name| {
            let changing = name.options.iter().zip(&self.values).filter(|(_, values)| values.len() > 1);
            let label: Vec<String> =
                changing.map(|((option, value), _)| format!("{option}={value}")).collect();
            let label = if label.is_empty() { name.to_string() } else { label.join(", ") };
            let game = build(&name);
            Member {
                name: game.as_ref().map_or_else(|_| name.to_string(), |game| game.name().to_owned()),
                label,
                game,
            }
        }))
    }

    /// How many values the option that changes fastest takes.
    pub(super) fn last_run(&self) -> usize {
        self.values.iter().map(Vec::len).rfind(|&count| count > 1).unwrap_or(1)
    }

    fn each(&self) -> impl Iterator<Item = GameName> {
        (0..self.values.iter().map(Vec::len).product()).map(|mut number: usize| {
            let mut name = self.typed.clone();
            for ((_, value), values) in name.options.iter_mut().zip(&self.values).rev() {
                value.clone_from(&values[number % values.len()]);
                number /= values.len();
            }
            name
        })
    }
}

fn combinations(values: &[Vec<String>]) -> u128 {
    values.iter().fold(1, |count, values| count.saturating_mul(values.len() as u128))
}

fn refuse_too_many(count: u128, most: usize) -> Result<()> {
    if count <= most as u128 {
        return Ok(());
    }
    let (count, most) = (grouped(count), grouped(most));
    Err(Error::Invalid(format!("the ranges name {count} variants or more, and the limit is {most}")))
}

/// graph6 text may hold an `@` too, but never at the start or after a `/`.
fn names_a_file(item: &str) -> bool {
    item.starts_with('@') || item.contains("/@")
}

/// The items between `+` signs, but for one that is a number's sign. In a file's name, a `+` is part of the name unless an `@` follows.
fn list(text: &str) -> Vec<&str> {
    let (mut items, mut start) = (Vec::new(), 0);
    for (plus, _) in text.match_indices('+') {
        let item = text[start..plus].trim();
        let is_sign = item.is_empty() || item.ends_with("..") || item.ends_with("..=");
        if !is_sign && !names_a_file(item) || text[plus + 1..].trim_start().starts_with('@') {
            items.push(item);
            start = plus + 1;
        }
    }
    items.push(text[start..].trim());
    items
}

fn is_range(item: &str) -> bool {
    item.contains("..") && !names_a_file(item)
}

/// The values of `3..5`, `-2..2`, `k3..k5` or `k3..5`, both ends included. Any other item is its own one value.
fn range(item: &str) -> Result<Vec<String>> {
    let Some((first, last)) = item.split_once("..").filter(|_| is_range(item)) else {
        return Ok(vec![item.to_owned()]);
    };
    let split = |end: &str| {
        if let Ok(number) = end.trim().parse::<i32>() {
            return Some((String::new(), i64::from(number)));
        }
        let word = end.trim().trim_end_matches(|character: char| character.is_ascii_digit());
        Some((word.to_owned(), end.trim()[word.len()..].parse::<u32>().ok()?.into()))
    };
    let wrong = |why: &str| Error::Invalid(format!("{} is not a range: {why}", quoted(item)));
    match (split(first), split(last.strip_prefix('=').unwrap_or(last))) {
        (Some((word, first)), Some((again, last)))
            if again.is_empty() || again.eq_ignore_ascii_case(&word) =>
        {
            let count = u128::try_from(last - first).map_err(|_| wrong("write the lower end first"))?;
            refuse_too_many(count + 1, Variants::MOST)?;
            Ok((first..=last).map(|number| format!("{word}{number}")).collect())
        }
        _ => Err(wrong("write both ends, as in 3..8 or c4..c6, or list values with +, as in cover+instant")),
    }
}
