//! The games of a site, under names that mean the same in a browser, where there are no files.

use std::path::Path;

use crate::api::site::{PublishedGame, table_number};
use crate::cli::context::Context;
use crate::error::{Error, Result};
use crate::probe::Solution;
use crate::registry::{AnyGame, GameName, Registry};
use crate::rules::{Source, is_file_name};
use crate::text::{normalise, quoted};

pub(super) struct Chosen {
    /// As it was typed.
    pub(super) argument: String,
    /// As the browser will build it.
    pub(super) game: AnyGame,
    /// If the argument is a table's file.
    pub(super) given_table: Option<Solution>,
    pub(super) published: PublishedGame,
}

pub(super) fn choose(context: &Context, arguments: &[String]) -> Result<Vec<Chosen>> {
    let mut games: Vec<Chosen> = Vec::new();
    for argument in arguments {
        let chosen = Chosen::of(context, argument)?;
        // The page folds the names in its addresses.
        let family = |chosen: &Chosen| normalise(&chosen.game.definition().name).to_lowercase();
        let clashes = |other: &&Chosen| {
            family(other) == family(&chosen)
                && (other.published.sources != chosen.published.sources
                    || other.game.definition().name != chosen.game.definition().name)
        };
        if let Some(other) = games.iter().find(clashes) {
            return Err(Error::Invalid(format!(
                "{} and {} have one name and different rules, and the page calls a game by its name; rename one",
                quoted(&other.argument),
                quoted(argument)
            )));
        }
        if games.iter().all(|other| other.published.name != chosen.published.name) {
            games.push(chosen);
        }
    }
    Ok(games)
}

impl Chosen {
    fn of(context: &Context, argument: &str) -> Result<Self> {
        let refuse = |why: &str| Error::Invalid(format!("{} cannot be published: {why}", quoted(argument)));
        let (local, given_table) = context.named(argument)?;
        if let Some(table) = &given_table
            && table.table.header.root.is_some()
        {
            return Err(refuse("it was solved from a position, and not from the start"));
        }
        // Where the files lie is no business of the site's visitors.
        let bare =
            |path: &str| Path::new(path).file_name().unwrap_or_default().to_string_lossy().into_owned();
        let sources: Vec<_> =
            local.sources().iter().map(|file| Source::new(&bare(&file.name), &file.text)).collect();
        let rebuilt = |name: &str| -> Result<(AnyGame, PublishedGame)> {
            let mut name = GameName::parse(name)?;
            if is_file_name(&name.game) {
                name.game = bare(&name.game);
            }
            let published = PublishedGame {
                name: name.to_string(),
                sources: sources.clone(),
                table: None,
                reports: [].into(),
            };
            let games = Registry::new().with(published.definition(&context.registry)?);
            let game = games.game_without_files(&published.name)?;
            Ok((game.clone(), PublishedGame { name: game.name().into(), ..published }))
        };
        // A full name may spell out what an option read from a file.
        let mut ways = [local.name(), local.full_name()].into_iter().filter_map(|name| rebuilt(name).ok());
        let (game, published) = ways
            .find(|(game, _)| table_number(game) == table_number(&local))
            .ok_or_else(|| refuse("an option of it names a file, which a browser cannot read"))?;
        if normalise(&game.definition().name).contains(':') {
            return Err(refuse("the page takes a colon in a file's name for the start of its options"));
        }
        Ok(Self { argument: argument.into(), game, given_table, published })
    }
}
