//! The requests of a published site, answered in a worker.
//!
//! The worker runs the program's `main`, which offers its games, and then calls `answer` for each request.
//! Where bytes of a table have yet to arrive, the worker fetches them and asks again.

mod host;
mod tables;

use std::sync::OnceLock;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::shelf::is_on_its_way;
use super::site::Site;
use super::{
    AnalysisRequest, Answer, Api, Cause, Effort, GameRequest, MoveRequest, Refusal, ReviewRequest,
    StrategyRequest,
};
use crate::api;
use crate::registry::{Registry, revision};
use crate::runtime::Job;
use crate::runtime::browser::watcher::watching;
use host::News;

const MEMORY: u64 = 512 << 20;

static COMPILED: OnceLock<Registry> = OnceLock::new();
static API: OnceLock<Api> = OnceLock::new();

/// Offers the games that are compiled into this module to the page that loaded it.
pub fn offer_in_browser(games: Registry) {
    super::rules_texts::link_the_language();
    offer_without_rules_files(games);
}

/// The same, in a module of about half the size.
pub fn offer_without_rules_files(games: Registry) {
    std::panic::set_hook(Box::new(|panic| News::Panic(panic.to_string()).tell()));
    COMPILED.get_or_init(|| games);
}

#[derive(Deserialize)]
struct Request {
    name: String,
    #[serde(default)]
    body: Value,
    /// Whether this worker may search, or must stay free for quick requests.
    may_be_slow: bool,
}

#[allow(unsafe_code)]
#[unsafe(no_mangle)]
extern "C" fn answer(length: usize) {
    let request = serde_json::from_slice(&host::request(length)).map_err(malformed);
    request.and_then(|request: Request| request.answer()).unwrap_or_else(News::Refusal).tell();
}

fn malformed(error: serde_json::Error) -> Refusal {
    Refusal::new(Cause::Invalid, error.to_string())
}

fn answered(answer: impl Serialize) -> Answer<News> {
    serde_json::to_value(answer).map(News::Answer).map_err(malformed)
}

impl Request {
    fn body<T: DeserializeOwned>(&self) -> Answer<T> {
        T::deserialize(&self.body).map_err(malformed)
    }

    /// The first request describes the site.
    fn answer(&self) -> Answer<News> {
        let Some(api) = API.get() else { return open(self.body()?) };
        match self.name.as_str() {
            "games" => answered(api::games(api)),
            "library" => answered(api::library(api)),
            "check" => answered(api::check(api, &self.body()?)),
            "position" => answered(api::position(api, &self.body()?)?),
            "example" => answered(api::example(api, &self.body()?, &api.job())?),
            "probe" => answered(api::probe(api, &self.body()?)?),
            "analysis" => self.by_effort(api, AnalysisRequest::effort, api::analysis),
            "move" => self.by_effort(api, MoveRequest::effort, api::choose),
            "review" => self.by_effort(api, ReviewRequest::effort, api::review),
            "strategy" => self.by_effort(api, StrategyRequest::effort, api::strategy),
            // Without a table there is a plan to make.
            "table" if !self.open_table(api)? && !self.may_be_slow => Ok(News::Slow(true)),
            "table" => answered(api::table(api, &self.body()?)?),
            "solve" => self.solve(api),
            other => Err(Refusal::new(Cause::Invalid, format!("there is no request `{other}`"))),
        }
    }

    /// Says whether the game has a table. No search may stand in for one that is only on its way.
    fn open_table(&self, api: &Api) -> Answer<bool> {
        let game = self.body["game"].as_str().unwrap_or_default();
        match api.shelf.game(game, self.body["rules"].as_str())?.solution() {
            Err(error) if is_on_its_way(&error) => Err(error.into()),
            found => Ok(found.is_ok_and(|table| table.is_some())),
        }
    }

    fn by_effort<R: DeserializeOwned, T: Serialize>(
        &self,
        api: &Api,
        effort: fn(&R, &Api) -> Answer<Effort>,
        answer: fn(&Api, &R, &Job) -> Answer<T>,
    ) -> Answer<News> {
        let request = self.body()?;
        self.open_table(api)?;
        if !self.may_be_slow && effort(&request, api)? != Effort::Quick {
            return Ok(News::Slow(true));
        }
        answered(answer(api, &request, &api.job())?)
    }

    /// Tells the table's status while the solve runs, and answers with the last.
    fn solve(&self, api: &'static Api) -> Answer<News> {
        self.open_table(api)?;
        let request: GameRequest = self.body()?;
        if let (status, Some(solve)) = api::solve(api, &request)? {
            News::Solving(status).tell();
            let look =
                move || api::table(api, &request).into_iter().for_each(|status| News::Solving(status).tell());
            watching(look, || solve.run());
        }
        answered(api::table(api, &self.body()?)?)
    }
}

fn open(site: Site) -> Answer<News> {
    revision::stand_for(site.program);
    let (compiled, mut games) = (COMPILED.get_or_init(Registry::new), Registry::new());
    for game in &site.games {
        games = games.with(game.definition(compiled)?);
    }
    API.get_or_init(|| Api::new(games, tables::HostedTables, MEMORY));
    answered(())
}
