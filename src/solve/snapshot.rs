//! The work within a tier with cycles, put in the depot for a checkpoint.

use super::engine_state::{Part, Snapshot};
use super::states::{Exits, Flagged, State, States};
use super::workspace::Workspace;
use crate::error::Result;
use crate::runtime::bytes::{Bytes, put_number, put_word, words};
use crate::runtime::depot::Life;
use crate::runtime::parallel;

/// The most states or list entries in one chunk.
const CHUNK: usize = 1 << 13;

/// How far the work within a tier has come, beside the states of its positions.
#[derive(Default)]
pub(super) struct Wave {
    /// Every result of up to this remoteness is settled.
    pub(super) plies: u32,
    /// The positions of that remoteness, whose predecessors have not yet heard.
    pub(super) frontier: Vec<Vec<Flagged>>,
    pub(super) exits: Exits,
}

impl Wave {
    pub(super) fn bytes(&self) -> u64 {
        let lists = self.frontier.iter().chain(self.exits.0.values().flatten());
        lists.map(|list| (list.capacity() * size_of::<Flagged>()) as u64).sum()
    }
}

/// Writes a checkpoint with the wave and the states in it. Collective.
pub(super) fn save<S: State>(wave: &Wave, states: &States<S>, work: &Workspace) -> Result<()> {
    work.save(&mut || {
        let depot = &work.depot;
        work.engine_state().snapshot.take().inspect(|earlier| earlier.discard(depot));
        // The chunks go straight to disk.
        depot.reserve(u64::MAX)?;
        let runs = states.runs(CHUNK);
        let mut parts = parallel::map(runs.len(), 1, &|task| {
            let (numbers, mut bytes) = (runs[task.start].clone(), Vec::new());
            numbers.clone().for_each(|number| put_number(&mut bytes, states.of(number).get().into()));
            work.job.check().and(Ok((Part::States(numbers.start), depot.put(bytes, Life::Short)?)))
        })?;
        let exits = wave.exits.0.iter().map(|(&plies, lists)| (Part::Exits(plies), lists));
        for (part, lists) in exits.chain([(Part::Frontier, &wave.frontier)]) {
            let mut entries = lists.iter().flatten().peekable();
            while entries.peek().is_some() {
                let mut bytes = Vec::new();
                entries.by_ref().take(CHUNK).for_each(|entry| put_word(&mut bytes, entry.0));
                parts.push((part, depot.put(bytes, Life::Short)?));
            }
        }
        work.engine_state().snapshot =
            Some(Snapshot { plies: wave.plies, parts: work.ranks.gather(parts)?.concat() });
        Ok(())
    })
}

/// Like [`save`], if it is time.
pub(super) fn save_if_due<S: State>(wave: &Wave, states: &States<S>, work: &Workspace) -> Result<()> {
    if work.is_due(states.bytes() + wave.bytes())? { save(wave, states, work) } else { Ok(()) }
}

/// The wave of the checkpoint that the solve resumed from, if it has one. This sets the states too.
pub(super) fn restore<S: State>(states: &States<S>, work: &Workspace) -> Result<Option<Wave>> {
    let Some(Snapshot { plies, parts }) = work.engine_state().snapshot.clone() else { return Ok(None) };
    let lists = parallel::map(parts.len(), 1, &|task| {
        let (part, ticket) = parts[task.start];
        let bytes = work.depot.get(ticket)?;
        let Part::States(first) = part else {
            return Ok(words(&bytes).map(Flagged).filter(|entry| states.holds(entry.place())).collect());
        };
        let mut bytes = Bytes(&bytes);
        let saved = (first..usize::MAX).zip(std::iter::from_fn(|| bytes.number()));
        saved
            .filter(|&(number, _)| states.holds(number))
            .for_each(|(number, state)| states.of(number).set(state as u32));
        work.job.check().map(|()| Vec::new())
    })?;
    let mut wave = Wave { plies, ..Wave::default() };
    for ((part, _), list) in parts.into_iter().zip(lists).filter(|(_, list)| !list.is_empty()) {
        match part {
            Part::Exits(later) if later > plies => wave.exits.0.entry(later).or_default().push(list),
            Part::Frontier => wave.frontier.push(list),
            _ => return Err(work.depot.damaged()),
        }
    }
    Ok(Some(wave))
}
