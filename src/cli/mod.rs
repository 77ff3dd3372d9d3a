//! The command line. A program that calls [`run`] with its own games gets every command for them.

mod balance;
mod batch;
mod check;
mod completions;
mod context;
mod count;
mod export;
mod game_argument;
mod games;
mod missing_table;
mod moves;
mod new;
mod output;
mod play;
mod probe;
mod progress;
#[cfg(feature = "server")]
mod publish;
mod ranks;
mod review;
mod search;
#[cfg(feature = "server")]
mod serve;
mod solve;
mod stats;
mod sweep;
mod tables;
mod verify;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::error::{Error, Result, TableProblem};
use crate::registry::Registry;
use context::{Context, SharedOptions};
pub use export::DataSetFile;
use ranks::Launcher;

/// Count, solve and play finite two-player board games.
///
/// A GAME is NAME or NAME:option=value,option=value, as in ramsey:n=7, or a table file.
/// NAME may be a rules file, as in pawns.rules:width=4.
#[derive(Parser)]
#[command(version)]
struct CommandLine {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    shared: SharedOptions,
}

#[derive(Subcommand)]
enum Command {
    Games(games::Arguments),
    Solve(solve::Arguments),
    Probe(probe::Arguments),
    Moves(moves::Arguments),
    Verify(verify::Arguments),
    Stats(stats::Arguments),
    Count(count::Arguments),
    Sweep(sweep::Arguments),
    Search(search::Arguments),
    Play(play::Arguments),
    Review(review::Arguments),
    #[cfg(feature = "server")]
    Serve(serve::Arguments),
    #[cfg(feature = "server")]
    Publish(publish::Arguments),
    Export(export::Arguments),
    Tables(tables::Arguments),
    New(new::Arguments),
    Check(check::Arguments),
    Completions(completions::Arguments),
}

impl Command {
    fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Games(arguments) => arguments.run(context),
            Self::Solve(arguments) => arguments.run(context),
            Self::Probe(arguments) => arguments.run(context),
            Self::Moves(arguments) => arguments.run(context),
            Self::Verify(arguments) => arguments.run(context),
            Self::Stats(arguments) => arguments.run(context),
            Self::Check(arguments) => arguments.run(context),
            Self::Tables(arguments) => arguments.run(context),
            Self::Completions(arguments) => arguments.run(CommandLine::command()),
            Self::New(arguments) => arguments.run(context),
            Self::Search(arguments) => arguments.run(context),
            Self::Play(arguments) => arguments.run(context),
            Self::Review(arguments) => arguments.run(context),
            Self::Export(arguments) => arguments.run(context),
            Self::Count(arguments) => arguments.run(context),
            Self::Sweep(arguments) => arguments.run(context),
            #[cfg(feature = "server")]
            Self::Serve(arguments) => arguments.run(context),
            #[cfg(feature = "server")]
            Self::Publish(arguments) => arguments.run(context),
        }
    }
}

/// Runs the command that the process's arguments ask for, on these games.
pub fn run(registry: Registry) -> ExitCode {
    ExitCode::from(run_with_arguments(registry, std::env::args_os()))
}

/// Like [`run`], for a program that has the arguments from elsewhere, its own name first. It gives the exit
/// status, or exits by itself. It sets up the whole process, so call it only once.
pub fn run_with_arguments(registry: Registry, arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let arguments = Vec::from_iter(arguments);
    output::set_program(arguments.first());
    let CommandLine { command, shared } = CommandLine::parse_from(arguments);
    let launcher = match Launcher::join() {
        Ok(launcher) => launcher,
        Err(error) => {
            explain(&error);
            return 1;
        }
    };
    // Ranks share a solve or a proof. Any other command is run by the first alone.
    let is_shared = match &command {
        Command::Search(arguments) => arguments.is_shared(),
        other => matches!(other, Command::Solve(_)),
    };
    let run = |context: Context| if is_shared || !context.is_silent { command.run(&context) } else { Ok(()) };
    match Context::new(registry, shared, &launcher, is_shared).and_then(run) {
        Err(error) if !output::is_closed_pipe(&error) => {
            let status = match error {
                Error::Invalid(_) => 2,
                Error::Cancelled => 130,
                _ => 1,
            };
            launcher.fail(status, || explain(&error));
            status
        }
        _ => 0,
    }
}

fn explain(error: &Error) {
    output::message(&format!("error: {error}"));
    if let Error::Table { problem: TableProblem::Damaged(_), .. } = error {
        output::message("`solve` makes a damaged table anew.");
    }
}
