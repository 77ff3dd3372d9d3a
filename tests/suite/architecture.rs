//! The source keeps to the layout of `docs/architecture.md`: imports point one way, and form no circle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// From the top down. A module imports only from its own row and those below.
const LAYOUT: &[&[&str]] = &[
    &["bin"],
    &["cli", "server"],
    &["api"],
    &["analysis", "conformance"],
    &["games"],
    &["store"],
    &["registry"],
    &["rules"],
    &["solve", "enumerate", "search", "prove", "margin", "sums", "verify"],
    &["probe", "keys", "rows"],
    &["table", "report"],
    &["kit", "game"],
    &["runtime"],
    &["text", "error"],
];

/// A module or an item, from the crate's root.
type Name = Vec<String>;

/// Each module's code, without comments and unit tests.
struct Source(BTreeMap<Name, String>);

impl Source {
    fn of_the_crate() -> Self {
        let mut source = Self(BTreeMap::new());
        source.read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[]);
        source
    }

    fn read(&mut self, folder: &Path, parent: &[String]) {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let stem = path.file_stem().unwrap().to_str().unwrap();
            let own_name = Some(stem.to_owned()).filter(|_| !["mod", "lib"].contains(&stem));
            let module: Name = parent.iter().cloned().chain(own_name).collect();
            if path.is_dir() && stem != "template" {
                self.read(&path, &module);
            } else if path.extension().is_some_and(|extension| extension == "rs") && stem != "tests" {
                let text = fs::read_to_string(&path).unwrap();
                let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
                let lines: Vec<_> =
                    code.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
                self.0.insert(module, lines.join("\n"));
            }
        }
    }

    /// The paths that follow `start` in a module's code, from the crate's root.
    fn paths(&self, module: &[String], start: &str, keep_start: bool) -> Vec<Name> {
        let (code, mut paths) = (&self.0[module], Vec::new());
        for (place, _) in code.match_indices(start) {
            if !code[..place].ends_with(|before: char| before.is_alphanumeric() || "_:".contains(before)) {
                expand(
                    &code[place + if keep_start { 0 } else { start.len() }..],
                    module.to_vec(),
                    &mut paths,
                );
            }
        }
        paths
    }

    /// The module that defines what a path names, through any re-exports.
    fn home(&self, path: &[String]) -> Name {
        let known = (0..=path.len()).rev().find(|&length| self.0.contains_key(&path[..length])).unwrap();
        let (module, item) = (&path[..known], path.get(known));
        let old_paths = [module, &["reexports".to_owned()]].concat();
        let exporters = [module, &old_paths].into_iter().filter(|module| self.0.contains_key(*module));
        let mut exported = exporters.flat_map(|module| self.paths(module, "use ", false));
        let is_its_source = |other: &Name| {
            other.last() == item && other != path && self.0.contains_key(&other[..other.len() - 1])
        };
        exported.find(is_its_source).map_or_else(|| module.to_vec(), |source| self.home(&source))
    }

    /// Who imports from whom. A `reexports` module only keeps released paths alive, so an import through one counts as direct.
    fn imports(&self) -> BTreeSet<(Name, Name)> {
        let importers = self.0.keys().filter(|module| module.last().is_some_and(|name| name != "reexports"));
        let imports_of = |module: &Name| {
            let paths = [self.paths(module, "crate::", true), self.paths(module, "super::", true)].concat();
            paths.iter().map(|path| (module.clone(), self.home(path))).collect::<Vec<_>>()
        };
        importers.flat_map(imports_of).filter(|(_, home)| !home.is_empty()).collect()
    }

    fn upward_imports(&self) -> Vec<String> {
        let row = |module: &Name| {
            let row = LAYOUT.iter().position(|row| row.contains(&&*module[0]));
            row.unwrap_or_else(|| panic!("`{}` needs a place in the layout", module[0]))
        };
        let upward = self.imports().into_iter().filter(|(from, to)| row(to) < row(from));
        upward.map(|(from, to)| format!("{} -> {}", from.join("::"), to.join("::"))).collect()
    }

    /// The imports between two modules of one folder that lie on a circle. A module and its own parts may know each other,
    /// and so may the files of one built-in game, which hold the methods of one type.
    fn circles(&self) -> Vec<String> {
        let between_siblings = |(from, to): (Name, Name)| {
            let parting = from.iter().zip(&to).position(|(one, other)| one != other)?;
            let is_within_a_game = from[0] == "games" && parting > 1;
            (!is_within_a_game).then(|| (from[..=parting].join("::"), to[..=parting].join("::")))
        };
        let edges: BTreeSet<_> = self.imports().into_iter().filter_map(between_siblings).collect();
        let leads_back = |(from, to): &&(String, String)| {
            let (mut seen, mut waiting) = (BTreeSet::new(), vec![to]);
            while let Some(module) = waiting.pop() {
                let next = edges.iter().filter(|edge| edge.0 == *module).map(|edge| &edge.1);
                waiting.extend(next.filter(|&next| seen.insert(next)));
            }
            seen.contains(from)
        };
        edges.iter().filter(leads_back).map(|(from, to)| format!("{from} -> {to}")).collect()
    }

    /// The methods in the block that begins with `opening`.
    fn methods(&self, module: &str, opening: &str) -> BTreeSet<&str> {
        let code = &self.0[&module.split("::").map(String::from).collect::<Name>()];
        let block = code.split_once(opening).unwrap().1.split("\n}").next().unwrap();
        block.split(" fn ").skip(1).filter_map(|rest| rest.split(['(', '<']).next()).collect()
    }
}

/// Reads a path or a tree of them, such as `super::a::{b, c::D}`, and gives the text after it.
fn expand<'a>(text: &'a str, mut path: Name, paths: &mut Vec<Name>) -> &'a str {
    let text = text.trim_start();
    if let Some(mut rest) = text.strip_prefix('{') {
        while !rest.trim_start().starts_with('}') {
            rest = expand(rest, path.clone(), paths);
            rest = rest[rest.find([',', '}']).unwrap()..].trim_start_matches(',');
        }
        return &rest.trim_start()[1..];
    }
    let (word, rest) = text.split_at(text.find(|next: char| !next.is_alphanumeric() && next != '_').unwrap());
    match word {
        "crate" => path.clear(),
        "super" => drop(path.pop()),
        "self" | "" => {}
        _ => path.push(word.to_owned()),
    }
    match rest.strip_prefix("::") {
        Some(more) => expand(more, path, paths),
        None => {
            paths.push(path);
            rest
        }
    }
}

#[test]
fn no_import_points_up_the_layout() {
    let upward = Source::of_the_crate().upward_imports();
    assert!(upward.is_empty(), "{upward:#?}");
}

#[test]
fn modules_import_each_other_in_no_circle() {
    let circles = Source::of_the_crate().circles();
    assert!(circles.is_empty(), "{circles:#?}");
}

/// A few released fields have a built-in game's types, and those come through `reexports`.
#[test]
fn analysis_names_no_game() {
    let source = Source::of_the_crate();
    let names_one =
        |module: &&Name| source.paths(module, "crate::", true).iter().any(|path| path[0] == "games");
    let modules = source.0.keys().filter(|module| module.first().is_some_and(|top| top == "analysis"));
    assert_eq!(
        Vec::from_iter(modules.filter(names_one).map(|module| module.join("::"))),
        ["analysis::reexports"]
    );
}

#[test]
fn an_upward_import_and_a_circle_would_be_found() {
    let modules = [
        ("", "pub use store::Store;"),
        ("store", "use crate::{error::Error, table::{self, Table}};"),
        ("table", "pub use reader::Table;"),
        ("table reader", "fn open() { crate::Store::new(); super::writer::flush(); }"),
        ("table writer", "use super::Table;"),
        ("error", ""),
    ];
    let named =
        |(name, code): (&str, &str)| (name.split_whitespace().map(String::from).collect(), code.into());
    let source = Source(modules.map(named).into());
    assert_eq!(source.upward_imports(), ["table::reader -> store"]);
    let circles = source.circles().join(", ");
    assert_eq!(
        circles,
        "store -> table, table -> store, table::reader -> table::writer, table::writer -> table::reader"
    );
}

/// A method that the wrapper left to its default would take a speed-up or a capability from every game, and change no value.
#[test]
fn misere_play_passes_on_every_method_and_every_capability() {
    let source = Source::of_the_crate();
    let (methods, capabilities) =
        (source.methods("game", "pub trait Game"), source.methods("game::capability", "pub trait Offers"));
    assert!(methods.contains("capabilities") && capabilities.contains("dense_index"));
    assert_eq!(source.methods("game::misere", "Game for Ending"), methods);
    assert_eq!(source.methods("game::misere", "for Relay"), capabilities);
}
