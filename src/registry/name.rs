//! The syntax of `NAME:option=value,option=value`.

use std::fmt;

use crate::error::{Error, Result};
use crate::rules::is_file_name;
use crate::text::{normalise, quoted};

/// A game's name and options as written, not yet checked against any game.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct GameName {
    pub(crate) game: String,
    /// Each option's name in lower case, and its value.
    pub(crate) options: Vec<(String, String)>,
}

impl GameName {
    pub(crate) fn parse(typed: &str) -> Result<Self> {
        // A file's name must reach the file system exactly as it was typed.
        if let Some((path, options)) = split_rules_file(typed) {
            return Ok(Self { game: path.to_owned(), ..Self::parse(options)? });
        }
        let text = if typed.contains('@') { typed.trim().to_owned() } else { normalise(typed) };
        let (game, list) = text.split_once(':').unwrap_or((&text, ""));
        let mut options: Vec<(String, String)> = Vec::new();
        for part in list.split(',').filter(|part| !part.trim().is_empty()) {
            match (part.split_once('='), options.last_mut()) {
                (Some((name, value)), _) => {
                    options.push((normalise(name).to_lowercase(), value.trim().to_owned()))
                }
                (None, Some((_, file))) if file.contains('@') => *file = format!("{file},{part}"),
                (None, _) => {
                    return Err(Error::Invalid(format!(
                        "{} is not an option; write NAME:option=value,option=value",
                        quoted(part)
                    )));
                }
            }
        }
        Ok(Self { game: normalise(game).to_lowercase(), options })
    }
}

/// The path of a rules file that a name begins with, and what follows it.
fn split_rules_file(typed: &str) -> Option<(&str, &str)> {
    let typed = typed.trim().trim_start_matches('\u{feff}');
    let ends = typed.match_indices([':', '：']).map(|(end, _)| end).chain([typed.len()]);
    let is_option = |path: &str| path.split_once(':').is_some_and(|(_, rest)| rest.contains('='));
    let parts = ends.map(|end| (typed[..end].trim_end(), &typed[end..]));
    parts.take_while(|(path, _)| !is_option(path)).find(|(path, _)| is_file_name(path))
}

impl fmt::Display for GameName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.game)?;
        for (place, (name, value)) in self.options.iter().enumerate() {
            write!(formatter, "{}{name}={value}", if place == 0 { ':' } else { ',' })?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_read_the_same_however_typed() {
        for typed in
            ["Ramsey:N=7,graph=g6:Ab", " ramsey : n = 7 , graph=g6:Ab,", "ｒａｍｓｅｙ：ｎ＝７、graph=g6:Ab"]
        {
            assert_eq!(GameName::parse(typed).unwrap().to_string(), "ramsey:n=7,graph=g6:Ab");
        }
    }

    #[test]
    fn a_file_name_is_kept_whole() {
        assert_eq!(
            GameName::parse("ramsey:graph=@C:\\グラフ ー, 1.txt").unwrap().options[0].1,
            "@C:\\グラフ ー, 1.txt"
        );
    }
}
