//! Moves as text and as clicks, from the cells that their steps name.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use hashbrown::{HashMap, HashSet};

use crate::rules::board::Slot;
use crate::rules::ground::{Action, Ground, Rule, Write};
use crate::rules::packing::State;
use crate::rules::run::Machine;
use crate::rules::run::{Move, StepTaken, Visitor};

/// How a move is made on the picture.
#[derive(Debug, Clone, Default)]
pub(in crate::rules) struct Clicks {
    /// Cells, or else the counter that it changes.
    pub slots: Vec<Slot>,
    /// How many cells its first step fills alike, if several. They may be clicked in any order.
    pub unordered: Option<usize>,
    /// The piece that it places, where there is a choice of kinds.
    pub placed: Option<u8>,
}

#[derive(Debug)]
pub(in crate::rules) struct Written<const W: usize> {
    pub text: String,
    pub clicks: Clicks,
    pub chosen: Move<W>,
}

#[derive(Debug)]
pub(in crate::rules) struct Notation<const W: usize> {
    /// The families of stages at which more than one kind of piece may be placed.
    with_choice_of_kind: HashSet<usize>,
    /// Callers ask for each move of one position in turn.
    last: Mutex<Option<(State<W>, Arc<[Written<W>]>)>>,
}

/// The piece that a rule puts on its only cell.
fn placed(rule: &Rule) -> Option<u8> {
    let &[cell] = &rule.named[..] else { return None };
    rule.writes.iter().find_map(|&write| {
        if let (slot, Write::Put(value @ 1..)) = write
            && slot == cell
        {
            Some(value)
        } else {
            None
        }
    })
}

/// Whether a rule puts the same on each of several cells that it names, as in laying a domino.
fn fills_alike(rule: &Rule) -> bool {
    let write = |cell: &Slot| rule.writes.iter().find(|(slot, _)| slot == cell).map(|&(_, write)| write);
    let [first, others @ ..] = &rule.named[..] else { return false };
    matches!(write(first), Some(Write::Put(_)))
        && !others.is_empty()
        && others.iter().all(|cell| write(cell) == write(first))
}

/// Collects the rules that the player chose in each turn.
struct Tracer<'a> {
    ground: &'a Ground,
    path: Vec<(usize, &'a Rule)>,
    turns: Vec<Vec<(usize, &'a Rule)>>,
}

impl<const W: usize> Visitor<W> for Tracer<'_> {
    fn finish(&mut self, _: &State<W>) -> bool {
        self.turns.push(self.path.clone());
        true
    }

    fn try_step(&mut self, [stage, list, rule]: StepTaken, depth: usize, _: u32) -> bool {
        self.path.truncate(depth);
        if let Action::Choose(lists) = &self.ground.stages[stage].action {
            self.path.push((self.ground.stages[stage].family, &lists[list][rule]));
        }
        true
    }
}

impl<const W: usize> Notation<W> {
    pub(in crate::rules) fn new(ground: &Ground) -> Self {
        let mut kinds: HashMap<usize, u8> = HashMap::new();
        let placings = ground
            .stages
            .iter()
            .flat_map(|stage| stage.rules().filter_map(|rule| Some((stage.family, placed(rule)?))));
        let differing = placings.filter(|&(family, piece)| *kinds.entry(family).or_insert(piece) != piece);
        Self { with_choice_of_kind: differing.map(|(family, _)| family).collect(), last: Mutex::default() }
    }

    /// The moves of a live position, in the generator's order.
    pub(in crate::rules) fn turns(&self, game: &Machine<W>, state: &State<W>) -> Arc<[Written<W>]> {
        let last = || self.last.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, turns)) = last().as_ref().filter(|(known, _)| known == state) {
            return turns.clone();
        }
        let mut tracer = Tracer { ground: &game.ground, path: Vec::new(), turns: Vec::new() };
        game.turn.walk(&game.tests, state, &mut tracer);
        let (paths, mut moves) = (tracer.turns, Vec::new());
        game.each_move(state, &mut |chosen| moves.push(chosen));
        let (mut texts, clicks): (Vec<String>, Vec<Clicks>) =
            paths.iter().map(|path| self.written(&game.ground, path)).unzip();
        tell_apart(&mut texts, &|turn, _| pieces_text(&game.ground, &paths[turn]));
        tell_apart(&mut texts, &|turn, _| {
            counters_text(&game.ground, &paths[turn]).iter().map(|text| format!("/{text}")).collect()
        });
        tell_apart(&mut texts, &|_, rival| format!("~{}", rival + 1));
        let all = texts.into_iter().zip(clicks).zip(moves);
        let turns: Arc<[_]> = all.map(|((text, clicks), chosen)| Written { text, clicks, chosen }).collect();
        *last() = Some((*state, turns.clone()));
        turns
    }

    fn written(&self, ground: &Ground, path: &[(usize, &Rule)]) -> (String, Clicks) {
        let (mut text, mut clicks) = (String::new(), Clicks::default());
        for &(family, rule) in path.iter().filter(|(_, rule)| !rule.named.is_empty()) {
            let goes_on = rule.named.len() > 1 && clicks.slots.last() == rule.named.first();
            let only_removes =
                rule.writes.iter().all(|&(slot, write)| !ground.is_cell(slot) || write == Write::Put(0));
            let kind = placed(rule).filter(|_| self.with_choice_of_kind.contains(&family));
            text += match () {
                () if goes_on => "-",
                () if only_removes => "x",
                () if text.is_empty() => "",
                () => "/",
            };
            text.extend(
                kind.and_then(|piece| ground.pieces.look(piece)).iter().flat_map(|look| [look.letter, '@']),
            );
            let cells = &rule.named[usize::from(goes_on)..];
            text += &cells
                .iter()
                .map(|&cell| ground.board.cell(cell).name.as_str())
                .collect::<Vec<_>>()
                .join("-");
            if clicks.slots.is_empty() && fills_alike(rule) {
                clicks.unordered = Some(cells.len());
            }
            clicks.slots.extend(cells);
            clicks.placed = clicks.placed.or(kind);
        }
        if text.is_empty() {
            clicks
                .slots
                .extend(path.iter().flat_map(|(_, rule)| &rule.writes).map(|&(slot, _)| slot).take(1));
            text = Some(counters_text(ground, path).join("/"))
                .filter(|text| !text.is_empty())
                .unwrap_or("pass".into());
        }
        (text, clicks)
    }
}

/// The kinds of piece that a turn puts down, as in a promotion: `=q`.
fn pieces_text(ground: &Ground, path: &[(usize, &Rule)]) -> String {
    let writes = path.iter().flat_map(|(_, rule)| &rule.writes).filter(|(slot, _)| ground.is_cell(*slot));
    let looks =
        writes.filter_map(
            |&(_, write)| if let Write::Put(value) = write { ground.pieces.look(value) } else { None },
        );
    ['='].into_iter().chain(looks.map(|look| look.letter)).collect()
}

/// Each change to a counter: `heap-2`.
fn counters_text(ground: &Ground, path: &[(usize, &Rule)]) -> Vec<String> {
    let text = |&(slot, write): &(Slot, Write)| {
        let name = &ground.counters.get(usize::from(slot).checked_sub(ground.cell_count())?)?.name;
        match write {
            Write::Add(change) => Some(format!("{name}{change:+}")),
            Write::Put(value) => Some(format!("{name}={value}")),
            Write::From(_) => None,
        }
    };
    path.iter().flat_map(|(_, rule)| &rule.writes).filter_map(text).collect()
}

/// Lengthens the texts that several moves share, if the endings differ. `ending` gets a move, and its place among those.
fn tell_apart(texts: &mut [String], ending: &dyn Fn(usize, usize) -> String) {
    let mut sharing: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    texts.iter().enumerate().for_each(|(turn, text)| sharing.entry(text).or_default().push(turn));
    for turns in sharing.into_values().filter(|turns| turns.len() > 1).collect::<Vec<_>>() {
        let endings: Vec<String> =
            turns.iter().enumerate().map(|(rival, &turn)| ending(turn, rival)).collect();
        if endings.iter().any(|ending| *ending != endings[0]) {
            turns.into_iter().zip(endings).for_each(|(turn, ending)| texts[turn] += &ending);
        }
    }
}

/// The place of the move that a word means. Its separators may be other ones or none, if that leaves one move.
pub(in crate::rules) fn find_move<const W: usize>(turns: &[Written<W>], word: &str) -> Result<usize, String> {
    find_text(&turns.iter().map(|turn| turn.text.as_str()).collect::<Vec<_>>(), &word.to_lowercase())
}

fn find_text(texts: &[&str], word: &str) -> Result<usize, String> {
    const MOST_LISTED: usize = 24;
    let bare = |text: &str| text.replace(['-', '/', 'x', ':'], "");
    let matching = |is_match: &dyn Fn(&str) -> bool| {
        (0..texts.len()).filter(|&place| is_match(texts[place])).collect::<Vec<_>>()
    };
    // The cells of one shape may come in any order.
    let sorted = |text: &str| {
        text.split('/')
            .map(|step| step.split('-').map(str::to_owned).collect::<std::collections::BTreeSet<_>>())
            .collect::<Vec<_>>()
    };
    let is_shape =
        word.split('/').next().is_some_and(|step| step.split('-').count() > 2) && !word.contains('x');
    let readings: [&dyn Fn(&str) -> bool; 3] =
        [&|text| text == word, &|text| bare(text) == bare(word), &|text| {
            is_shape && text.len() == word.len() && sorted(text) == sorted(word)
        }];
    if let Some([only]) = readings.into_iter().map(matching).find(|found| !found.is_empty()).as_deref() {
        return Ok(*only);
    }
    let begun = matching(&|text| bare(text).starts_with(&bare(word)) || text.ends_with(&format!("@{word}")));
    let (lead, listed) =
        if begun.is_empty() { ("the legal moves are", matching(&|_| true)) } else { ("it could be", begun) };
    let shown: Vec<&str> = listed.iter().take(MOST_LISTED).map(|&place| texts[place]).collect();
    Err(format!("{lead} {}{}", shown.join(" "), if listed.len() > MOST_LISTED { " …" } else { "" }))
}
