//! Compiling a site's WebAssembly module. Cargo keeps what it has built, so the wait comes once.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use clap::Args;
use flate2::Compression;
use flate2::write::GzEncoder;

use super::games::Chosen;
use super::project::Project;
use crate::cli::context::Context;
use crate::cli::new::dependency::Dependency;
use crate::cli::output::program_name;
use crate::error::{Error, Result};
use crate::registry::revision;
use crate::runtime::machine::cache_folder;

const TARGET: &str = "wasm32-unknown-unknown";
const SMALL: (&str, &[&str]) =
    ("browser", &["inherits='release'", "opt-level='s'", "lto=true", "codegen-units=1"]);
const QUICK: (&str, &[&str]) = ("browser-quick", &["inherits='dev'", "opt-level=0"]);
const EVERY_PROFILE: &[&str] = &["panic='abort'", "debug=false", "strip=true"];
/// A search recurses once for each ply.
const STACK_BYTES: usize = 16 << 20;

#[derive(Args)]
pub(super) struct BuildOptions {
    /// Retrograde's source as a folder or git URL, or the crate of your own Rust game [default: where this program came from]
    #[arg(long, value_name = "DIR|URL")]
    source: Option<String>,
    /// Where the compiled code is kept [default: the per-user cache]
    #[arg(long, value_name = "DIR", env = "RETROGRADE_BUILD")]
    build_dir: Option<PathBuf>,
    /// Compile without optimising: quicker to publish, but a far larger and slower site
    #[arg(long)]
    quick: bool,
}

/// Compressed here, since a host may not do it.
pub(super) struct Modules {
    pub(super) games: Vec<u8>,
    /// Where no game needs the rules language, only a visitor to the editor downloads it.
    pub(super) editor: Option<Vec<u8>>,
}

impl BuildOptions {
    pub(super) fn modules(&self, context: &Context, games: &[Chosen]) -> Result<Modules> {
        let usual = || cache_folder().unwrap_or_else(|| ".cache".into()).join("retrograde-build");
        let folder = self.build_dir.clone().unwrap_or_else(usual);
        let folder = std::path::absolute(&folder).map_err(Error::file("find", &folder))?;
        let (project, editor) = self.projects(games, &folder)?;
        let module = self.compile(context, &project, &folder)?;
        let program = revision::of_this_program()?;
        if games.iter().any(|chosen| chosen.game.revision() == program) {
            refuse_if_edited(&module)?;
        }
        let editor = editor.map(|editor| self.compressed(&self.compile(context, &editor, &folder)?));
        Ok(Modules { games: self.compressed(&module)?, editor: editor.transpose()? })
    }

    fn compressed(&self, module: &Path) -> Result<Vec<u8>> {
        let level = if self.quick { Compression::fast() } else { Compression::best() };
        let mut encoder = GzEncoder::new(Vec::new(), level);
        let written = fs::read(module).and_then(|bytes| encoder.write_all(&bytes));
        written.and_then(|()| encoder.finish()).map_err(Error::file("read", module))
    }

    /// Those of the games and of the editor. It fails with all that is missing, so that one attempt tells of it all.
    fn projects(&self, games: &[Chosen], folder: &Path) -> Result<(Project, Option<Project>)> {
        let compiled = games.iter().filter(|chosen| chosen.game.sources().is_empty());
        let has_rules_files = compiled.clone().count() < games.len();
        let built_in: Option<BTreeSet<usize>> =
            compiled.map(|chosen| chosen.game.definition().built_in).collect();
        let Some(built_in) = built_in else { return Ok((self.users_project()?, None)) };
        let source = match &self.source {
            Some(given) => Some(Dependency::named(given)?),
            None => Dependency::of_this_program().ok(),
        };
        match (missing_tool(), source) {
            (None, Some(source)) => {
                let editor = (!has_rules_files).then(|| Project::of_built_in(&[].into(), true, &source, folder));
                Ok((Project::of_built_in(&built_in, has_rules_files, &source, folder)?, editor.transpose()?))
            }
            (tool, source) => Err(lacking(tool.into_iter().chain(source.is_none().then(|| format!(
                "the source of Retrograde {}, which this program does not hold. Give its folder or git URL with --source",
                env!("CARGO_PKG_VERSION")
            ))))),
        }
    }

    fn users_project(&self) -> Result<Project> {
        missing_tool().map_or(Ok(()), |tool| Err(lacking([tool])))?;
        Project::of_this_program(self.source.as_deref().map(Path::new)).ok_or_else(|| {
            lacking([format!(
                "the crate that `{}` was built from. Give its folder with --source",
                program_name()
            )])
        })
    }

    fn compile(&self, context: &Context, project: &Project, folder: &Path) -> Result<PathBuf> {
        let (profile, settings) = if self.quick { QUICK } else { SMALL };
        let mut cargo = Command::new("cargo");
        cargo.args([
            "build",
            "--target",
            TARGET,
            "--profile",
            profile,
            &format!("--{}", project.kind),
            &project.name,
        ]);
        cargo.arg("--manifest-path").arg(&project.manifest).arg("--target-dir").arg(folder);
        cargo.args(project.features.iter().flat_map(|feature| ["--features", feature]));
        for setting in settings.iter().chain(EVERY_PROFILE) {
            cargo.args(["--config", &format!("profile.{profile}.{setting}")]);
        }
        // These replace any flags that are meant for this machine's processor.
        let mut flags =
            vec!["-Ctarget-feature=+simd128".into(), format!("-Clink-arg=-zstack-size={STACK_BYTES}")];
        // A panic's message names its file, and would tell every visitor the user's name.
        flags.extend(std::env::home_dir().map(|home| format!("--remap-path-prefix={}=~", home.display())));
        cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
        cargo.args(context.is_quiet().then_some("--quiet")).stdin(Stdio::null()).stdout(io::stderr());
        let built = folder.join(TARGET).join(profile);
        if !built.exists() {
            context.note(&format!(
                "Compiling to WebAssembly takes some minutes, and is kept in {}.",
                folder.display()
            ));
        }
        if !cargo.status().map_err(|error| cannot_build(error.to_string()))?.success() {
            return Err(cannot_build("Cargo failed, and says why above".into()));
        }
        let built = if project.kind == "example" { built.join("examples") } else { built };
        Ok(built.join(format!("{}.wasm", project.name)))
    }
}

fn cannot_build(why: String) -> Error {
    Error::Io { action: "compile the site's WebAssembly module".into(), source: io::Error::other(why) }
}

fn lacking(needs: impl IntoIterator<Item = String>) -> Error {
    cannot_build(needs.into_iter().fold("it needs".into(), |list, need| list + "\n- " + &need))
}

fn missing_tool() -> Option<String> {
    let output = |command: &mut Command| command.output().ok().filter(|output| output.status.success());
    let add_target = format!("rustup target add {TARGET}");
    if output(Command::new("cargo").arg("--version")).is_none() {
        return Some(format!(
            "Rust, whose `cargo` is not on the PATH. Install it from https://rustup.rs, and run: {add_target}"
        ));
    }
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    let libraries = output(rustc.args(["--print", "target-libdir", "--target", TARGET]));
    let is_there =
        libraries.is_some_and(|found| Path::new(String::from_utf8_lossy(&found.stdout).trim()).is_dir());
    (!is_there).then(|| format!("Rust's WebAssembly target. To add it, run: {add_target}"))
}

/// The module will read this program's tables as its own, so the two must come from the same source.
fn refuse_if_edited(module: &Path) -> Result<()> {
    let modified = |path: &Path| path.metadata().and_then(|found| found.modified()).ok();
    let program = std::env::current_exe().ok().and_then(|program| modified(&program));
    // Cargo lists the sources in Make's syntax, with a backslash before a space in a path.
    let list = module.with_extension("d");
    let rule = fs::read_to_string(&list).map_err(Error::file("read", &list))?.replace("\\ ", "\0");
    let mut sources = rule.split_whitespace().skip(1).map(|path| PathBuf::from(path.replace('\0', " ")));
    sources.find(|source| source.is_file() && modified(source) > program).map_or(Ok(()), |edited| {
        Err(Error::Invalid(format!(
            "{} has changed since `{}` was built, so its tables may not fit the site's rules; build it again",
            edited.display(),
            program_name()
        )))
    })
}
