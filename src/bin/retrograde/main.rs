//! The `retrograde` command.

mod out_of_room;

fn main() -> std::process::ExitCode {
    out_of_room::report_full_files();
    retrograde::cli::run(retrograde::games::built_in())
}
