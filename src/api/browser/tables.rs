//! The tables of a published site, and those that are solved in the page. The worker holds their bytes.

use std::io;
use std::path::Path;

use super::host;
use crate::api::Tables;
use crate::api::site::table_number;
use crate::error::{Error, Result};
use crate::probe::Solution;
use crate::registry::AnyGame;
use crate::runtime::Job;
use crate::runtime::files::OutputFile;
use crate::solve::{Plan, SolveOptions};
use crate::store::subject;
use crate::table::Source;

/// About what an entry takes in a table that is not compressed, with the copies that the workers get.
const ENTRY_BYTES: f64 = 4.0;
const LONGEST_SOLVE_SECONDS: f64 = 600.0;

struct HostedTable(u64);

impl Source for HostedTable {
    fn size(&self) -> io::Result<u64> {
        Ok(host::table_bytes(self.0) as u64)
    }

    fn read_range(&self, offset: u64, length: u64) -> io::Result<Vec<u8>> {
        host::read(self.0, offset, length)
    }
}

pub(super) struct HostedTables;

impl Tables for HostedTables {
    fn find(&self, game: &AnyGame) -> Result<Option<Solution>> {
        let number = table_number(game);
        let open = || game.read_table(HostedTable(number), Path::new(game.name()));
        (host::table_bytes(number) > 0.0).then(open).transpose()
    }

    fn is_distant(&self, game: &AnyGame) -> bool {
        host::is_distant(table_number(game))
    }

    fn obstacle(&self, _: &AnyGame, plan: &Plan, job: &Job) -> Option<String> {
        let fits = plan.memory + ENTRY_BYTES * plan.classes < job.memory() as f64;
        (!fits || plan.seconds > LONGEST_SOLVE_SECONDS).then(|| "too large to solve in a browser".into())
    }

    fn make(&self, game: &AnyGame, job: &Job) -> Result<()> {
        let accept = |path: &Path| {
            let file = OutputFile::open(path).map_err(Error::file("read", path))?;
            game.read_table(file, Path::new(game.name()))?.spot_check(job)?;
            host::keep(table_number(game), &OutputFile::remove(path).unwrap_or_default());
            Ok(())
        };
        game.solve_into(Path::new(game.name()), subject(game), None, &SolveOptions::default(), job, &accept)
    }
}
