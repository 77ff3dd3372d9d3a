//! The files of a site: the page, the module, the tables and the reports.

use std::fs::File;
use std::sync::Arc;
use std::time::Duration;

use serde_json::json;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::folder::Content;
use super::games::Chosen;
use super::module::Modules;
use crate::api::reports::{count_report, stats_report, worded};
use crate::api::site::{PublishedTable, Site, table_number};
use crate::api::wording::Language;
use crate::cli::context::Context;
use crate::error::{Error, Result};
use crate::probe::Solution;
use crate::registry::revision;
use crate::report::Report;
use crate::runtime::Job;
use crate::server::Page;
use crate::table::Source;

const MANIFEST: &str = "site.json";
const SERVICE_WORKER: &str = "offline.js";
/// A host that ignores range requests sends this much for one block, and some hosts refuse large files.
const PART_BYTES: u64 = 1 << 20;
/// A table of this size is fetched with the page, so that its game plays offline.
const SMALL_TABLE_BYTES: u64 = 128 << 10;
const LONGEST_REPORT: Duration = Duration::from_secs(120);

/// What the served page is told by headers, and the mark by which the page knows that it has no server.
const HEAD: &str = r#"<meta name="retrograde-site" content="site.json" />
    <meta http-equiv="Content-Security-Policy" content="default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self' blob:; style-src 'self' 'unsafe-inline'; img-src 'self' data:; base-uri 'none'; form-action 'self'" />
    <title>"#;

/// The paths that every site has.
pub(super) fn page_paths() -> impl Iterator<Item = String> {
    Page::iter().map(String::from).chain([MANIFEST.into()])
}

/// Whatever may differ between two sites has a hash in its path, so that no cache can mix them up.
pub(super) struct Contents {
    site: Site,
    files: Vec<(String, Content)>,
    /// The paths that playing offline takes, besides the page's own.
    offline: Vec<String>,
}

impl Contents {
    pub(super) fn with_modules(Modules { games, editor }: Modules) -> Result<Self> {
        let mut files = Vec::new();
        let mut add = |module: Vec<u8>| {
            let path = format!("module-{:016x}.bin", xxh3_64(&module));
            files.push((path.clone(), Content::Bytes(module)));
            path
        };
        let (module, editor_module) = (add(games), editor.map(add));
        let offline = vec![module.clone()];
        let site = Site { program: revision::of_this_program()?, module, editor_module, ..Site::default() };
        Ok(Self { site, files, offline })
    }

    /// Gives the size of the game's table, if it has one.
    pub(super) fn add_game(
        &mut self,
        context: &Context,
        chosen: Chosen,
        with_reports: bool,
    ) -> Result<Option<u64>> {
        let Chosen { argument, game, given_table, mut published } = chosen;
        let table = match given_table.map_or_else(|| context.solved(&argument).map(|(_, table)| table), Ok) {
            Err(Error::TooLarge(why)) => {
                let why = why.split(". To judge").next().unwrap_or_default().trim_end_matches('.');
                context.note(&format!("It will be played by search: {why}"));
                None
            }
            found => Some(found?),
        };
        if let Some(table) = &table {
            context.work(|job| self.add_table(table_number(&game), table, job))?;
            published.table = Some(table_number(&game).to_string());
        }
        let mut add_report = |kind: &str, make: &dyn Fn(&Job) -> Result<Report>| {
            let made = context.work(|job| Ok(make(&job.for_at_most(LONGEST_REPORT))))?;
            let left_out = |why: &str| {
                context.note(&format!("The {kind} report of {} is left out: {why}.", game.name()))
            };
            match made {
                Ok(report) => published.reports.extend(self.add_report(kind, &report)),
                Err(Error::Cancelled) => left_out("it takes over two minutes"),
                Err(Error::TooLarge(why)) => left_out(&why),
                Err(other) => return Err(other),
            }
            Ok(())
        };
        if with_reports {
            add_report("count", &|job| count_report(&game, job))?;
            if let Some(table) = &table {
                add_report("stats", &|job| stats_report(&game, table, job))?;
            }
        }
        self.site.games.push(published);
        Ok(table.map(|table| table.file_size()))
    }

    fn add_table(&mut self, number: u64, table: &Solution, job: &Job) -> Result<()> {
        if self.site.tables.contains_key(&number.to_string()) {
            return Ok(());
        }
        table.verify_checksums(job)?;
        let (path, bytes) = (table.path(), table.file_size());
        let file = Arc::new(File::open(path).map_err(Error::file("read", path))?);
        let parts =
            (0..bytes.div_ceil(PART_BYTES)).map(|part| part * PART_BYTES..bytes.min((part + 1) * PART_BYTES));
        let mut hash = Xxh3::new();
        for part in parts.clone() {
            hash.update(
                &file.read_range(part.start, part.end - part.start).map_err(Error::file("read", path))?,
            );
        }
        let folder = format!("tables/{:016x}", hash.digest());
        for (place, part) in parts.enumerate() {
            self.files.push((format!("{folder}/{place}.bin"), Content::Part(file.clone(), part)));
        }
        let is_small = bytes <= SMALL_TABLE_BYTES;
        self.offline.extend(is_small.then(|| format!("{folder}/0.bin")));
        self.site
            .tables
            .insert(number.to_string(), PublishedTable { folder, bytes, part_bytes: PART_BYTES, is_small });
        Ok(())
    }

    /// Gives the name and the path of each language's page.
    fn add_report(&mut self, kind: &str, report: &Report) -> [(String, String); 2] {
        [Language::English, Language::Japanese].map(|language| {
            let (name, page) = (format!("{kind}-{}", language.code()), worded(report, language).into_bytes());
            let path = format!("reports/{name}-{:016x}.html", xxh3_64(&page));
            self.files.push((path.clone(), Content::Bytes(page)));
            (name, path)
        })
    }

    /// In an order in which no file is written before one that it names.
    pub(super) fn into_files(self) -> Vec<(String, Content)> {
        let Self { site, mut files, offline } = self;
        let text_of =
            |path: &str| Page::get(path).map(|file| String::from_utf8_lossy(&file.data).into_owned());
        let page = page_paths().filter(|path| path != SERVICE_WORKER).map(|path| {
            let text = match path.as_str() {
                "index.html" => text_of(&path).unwrap_or_default().replacen("<title>", HEAD, 1),
                _ => text_of(&path).unwrap_or_else(|| json!(site).to_string()),
            };
            (path, text)
        });
        let (paths, texts): (Vec<_>, Vec<_>) = page.unzip();
        let version = format!("{:016x}", xxh3_64(texts.concat().as_bytes()));
        let edition = json!({ "version": version, "page": paths, "hashed": offline });
        let service_worker =
            format!("const EDITION = {edition};\n\n{}", text_of(SERVICE_WORKER).unwrap_or_default());
        let texts = paths.into_iter().zip(texts).chain([(SERVICE_WORKER.into(), service_worker)]);
        files.extend(texts.map(|(path, text)| (path, Content::Bytes(text.into_bytes()))));
        files
    }
}
