//! The numbers of the canonical positions of some signatures.
//!
//! The cells outside the head are read a chunk at a time by an automaton whose state is the census so far.
//! Each transition adds the number of the shorter boards that come before it, which ranks the tail among
//! those of its census. Heads are ranked among the canonical ones of their census, so
//!
//! ```text
//! number = the signature's start + the start of this split of its census + head × tails + tail
//! ```
//!
//! State 0 of each table is dead: it stands for what no signature has, and leads past the last number.

use std::collections::BTreeMap;

use hashbrown::HashMap;

use super::census::{Census, Signature};
use super::{NoIndex, TOO_LARGE};
use crate::rules::board::Slot;
use crate::rules::derive::Domains;
use crate::rules::packing::{Packing, State};
use crate::rules::run::Chunk;
use crate::rules::run::Machine;

/// In any one table.
const MOST_ENTRIES: usize = 1 << 22;
/// The beginnings of tails that are kept whole, which saves a search for each of their layers.
const MOST_LISTED: u64 = 1 << 18;

#[derive(Debug, Clone, Copy, Default)]
struct Transition {
    /// Where the next state's transitions begin. After the last layer it is the state itself.
    next: u32,
    skipped: u32,
}

/// A transition, seen from the state that it leads to.
#[derive(Debug, Clone, Copy)]
struct Arrival {
    skipped: u32,
    from: u16,
    pattern: u16,
}

#[derive(Debug)]
struct Layer {
    chunk: Chunk,
    /// By state and pattern.
    transitions: Vec<Transition>,
    /// By the state that they lead to.
    arrivals: Vec<Vec<Arrival>>,
}

#[derive(Debug, Clone, Copy, Default)]
struct Head {
    census: u16,
    rank: u16,
}

/// The boards with one census in the head and one in the tail.
#[derive(Debug, Clone, Copy, Default)]
struct Split {
    /// Among the boards of the whole census.
    start: u64,
    tails: u32,
    whole_census: u16,
}

#[derive(Debug)]
pub(super) struct Ranking {
    layers: Vec<Layer>,
    /// How many of the first layers are listed, and by the state after them, the bits of each beginning in the order of their ranks.
    listed: (usize, Vec<Vec<u64>>),
    head_bits: u32,
    heads: Vec<Head>,
    heads_by_census: Vec<Vec<u16>>,
    /// By the tail's census and the head's.
    splits: Vec<Split>,
    /// For each whole census, each of its splits with the census of its tail and of its head.
    splits_by_census: Vec<Vec<(Split, u16, u16)>>,
    /// By the bits of the mover and the counters, where their row of `starts` begins.
    rows: Vec<u32>,
    /// By the mover and counters, and the whole census.
    starts: Vec<u64>,
    /// Each signature's start, census, and bits of the mover and the counters.
    signatures: Vec<(u64, u16, u16)>,
    /// By their number from 1.
    whole_censuses: Vec<Census>,
    size: u64,
}

/// Censuses by their number from 1, each with how many partial boards have it.
#[derive(Default)]
struct States {
    numbers: HashMap<Census, u16>,
    all: Vec<(Census, u64)>,
}

impl States {
    /// Counts some more boards of a census, and gives its number and how many it had.
    fn add(&mut self, census: Census, boards: u64) -> Result<(u16, u64), NoIndex> {
        let fresh = u16::try_from(self.all.len() + 1).map_err(|_| TOO_LARGE)?;
        let number = *self.numbers.entry(census).or_insert(fresh);
        self.all.extend((number == fresh).then_some((census, 0)));
        let count = &mut self.all[usize::from(number) - 1].1;
        let before = std::mem::replace(count, count.checked_add(boards).ok_or(TOO_LARGE)?);
        Ok((number, before))
    }

    fn numbered(&self) -> impl Iterator<Item = (u16, Census, u64)> {
        self.all.iter().zip(1..=u16::MAX).map(|(&(census, boards), number)| (number, census, boards))
    }

    /// The dead state included.
    fn count(&self) -> usize {
        self.all.len() + 1
    }
}

fn table<T: Clone>(entries: usize, dead: T) -> Result<Vec<T>, NoIndex> {
    (entries <= MOST_ENTRIES).then(|| vec![dead; entries]).ok_or(TOO_LARGE)
}

/// Each pattern of a chunk that the domains allow, with its census.
fn patterns(chunk: Chunk, cells: &[Slot], packing: &Packing, domains: &Domains) -> Vec<(u16, Census)> {
    let values = |pattern| cells.iter().map(move |&cell| (cell, chunk.value(pattern, packing.field(cell))));
    let is_unpadded = |&pattern: &usize| {
        values(pattern).map(|(_, value)| value.count_ones()).sum::<u32>() == pattern.count_ones()
    };
    let allowed = (0..chunk.patterns())
        .filter(is_unpadded)
        .filter(|&pattern| values(pattern).all(|(cell, value)| domains.of_slot(cell) >> value & 1 == 1));
    allowed.map(|pattern| (pattern as u16, Census::of(values(pattern).map(|(_, value)| value)))).collect()
}

impl Layer {
    /// The beginnings that lead to each state, from those before this layer, which lies in the first word.
    fn extended(&self, before: &[Vec<u64>]) -> Vec<Vec<u64>> {
        let extend = |arrival: &Arrival| {
            let mut own = [0];
            self.chunk.fill(&mut own, arrival.pattern);
            before[usize::from(arrival.from)].iter().map(move |bits| bits | own[0])
        };
        self.arrivals.iter().map(|arrivals| arrivals.iter().flat_map(extend).collect()).collect()
    }

    fn new(
        chunk: Chunk,
        patterns: &[(u16, Census)],
        from: &States,
        is_wanted: &mut dyn FnMut(Census) -> bool,
    ) -> Result<(Self, States), NoIndex> {
        let mut transitions = table(from.count() * chunk.patterns(), Transition::default())?;
        let (mut to, mut arrivals) = (States::default(), Vec::new());
        for (state, so_far, boards) in from.numbered() {
            for &(pattern, census) in patterns.iter().filter(|(_, census)| is_wanted(so_far.plus(*census))) {
                let (next, skipped) = to.add(so_far.plus(census), boards)?;
                u32::try_from(skipped + boards).map_err(|_| TOO_LARGE)?;
                let skipped = skipped as u32;
                transitions[usize::from(state) * chunk.patterns() + usize::from(pattern)] =
                    Transition { next: next.into(), skipped };
                arrivals.resize(to.count(), Vec::new());
                arrivals[usize::from(next)].push(Arrival { skipped, from: state, pattern });
            }
        }
        Ok((Self { chunk, transitions, arrivals }, to))
    }
}

impl Ranking {
    /// The size of its larger tables. Each transition and each split is kept in both directions.
    pub(super) fn bytes(&self) -> usize {
        let transitions: usize = self.layers.iter().map(|layer| size_of_val(&layer.transitions[..])).sum();
        2 * (transitions + size_of_val(&self.splits[..]) + size_of_val(&self.heads[..]))
            + size_of_val(&self.starts[..])
    }

    /// Also gives the size of each tier that has any position.
    pub(super) fn new<const W: usize>(
        game: &Machine<W>,
        domains: &Domains,
        tiers: &[Vec<Signature>],
    ) -> Result<(Self, Vec<u64>), NoIndex> {
        let (ground, packing) = (&game.ground, &game.packing);
        let mut wholes = States::default();
        tiers.iter().flatten().try_for_each(|signature| wholes.add(signature.census, 0).map(drop))?;
        let (whole_censuses, mut wanted): (Vec<Census>, _) =
            (wholes.numbered().map(|(_, census, _)| census).collect(), HashMap::new());
        let mut is_wanted = |part| {
            *wanted
                .entry(part)
                .or_insert_with(|| whole_censuses.iter().any(|whole| whole.minus(part).is_some()))
        };

        let (mut layers, mut tails) = (Vec::new(), States::default());
        let mut listed = (0, vec![Vec::new(), vec![0]]);
        tails.add(Census::default(), 1)?;
        for (chunk, cells) in
            Chunk::cut(packing, ground.board.slots().filter(|cell| !packing.head.contains(cell)).collect(), 8)
        {
            let (layer, states) =
                Layer::new(chunk, &patterns(chunk, &cells, packing, domains), &tails, &mut is_wanted)?;
            let is_few = states.numbered().map(|(.., boards)| boards).sum::<u64>() <= MOST_LISTED;
            if listed.0 == layers.len() && is_few && packing.field(cells[0]).word == 0 {
                listed = (listed.0 + 1, layer.extended(&listed.1));
            }
            layers.push(layer);
            tails = states;
        }

        for later in 1..layers.len() {
            let patterns = layers[later].chunk.patterns() as u32;
            layers[later - 1].transitions.iter_mut().for_each(|transition| transition.next *= patterns);
        }

        let head_bits = packing.mover_bit().ilog2();
        let (mut heads, mut head_censuses, mut heads_by_census) =
            (vec![Head::default(); 1 << head_bits], States::default(), Vec::new());
        let chunk = Chunk::cut(packing, packing.head.clone(), 16).pop();
        for (pattern, census) in
            chunk.map_or(vec![Default::default()], |(chunk, cells)| patterns(chunk, &cells, packing, domains))
        {
            let state: State<W> = std::array::from_fn(|word| if word == 0 { pattern.into() } else { 0 });
            if game.images.has_least_head(&state) && is_wanted(census) {
                let (census, rank) = head_censuses.add(census, 1)?;
                heads[usize::from(pattern)] = Head { census, rank: rank as u16 };
                heads_by_census.resize(head_censuses.count(), Vec::new());
                heads_by_census[usize::from(census)].push(pattern);
            }
        }

        let mut splits = table(tails.count() * head_censuses.count(), Split::default())?;
        let mut splits_by_census = vec![Vec::new(); wholes.count()];
        heads_by_census.resize(head_censuses.count(), Vec::new());
        for (head, in_head, head_count) in head_censuses.numbered() {
            for (tail, in_tail, tail_count) in tails.numbered() {
                if wholes.numbers.contains_key(&in_head.plus(in_tail)) {
                    let (whole_census, start) = wholes.add(in_head.plus(in_tail), head_count * tail_count)?;
                    let split = Split { start, tails: tail_count as u32, whole_census };
                    splits[usize::from(tail) * head_censuses.count() + usize::from(head)] = split;
                    splits_by_census[usize::from(whole_census)].push((split, tail, head));
                }
            }
        }
        let (rows, starts, signatures, size) = Default::default();
        let mut ranking = Self {
            layers,
            listed,
            head_bits,
            heads,
            heads_by_census,
            splits,
            splits_by_census,
            rows,
            starts,
            signatures,
            whole_censuses,
            size,
        };
        let tier_sizes = ranking.lay_out(game, domains, &wholes, tiers)?;
        Ok((ranking, tier_sizes))
    }

    /// Gives each signature its numbers.
    fn lay_out<const W: usize>(
        &mut self,
        game: &Machine<W>,
        domains: &Domains,
        wholes: &States,
        tiers: &[Vec<Signature>],
    ) -> Result<Vec<u64>, NoIndex> {
        let (ground, packing) = (&game.ground, &game.packing);
        let end = |slot| packing.field(slot).end();
        let bits = ground.counter_slots().map(|(slot, _)| end(slot)).fold(end(ground.mover_slot()), u32::max)
            - self.head_bits;
        self.rows = table(1 << bits.min(31), 0).ok().filter(|_| bits <= 16).ok_or(TOO_LARGE)?;
        let (mut sizes, mut rows) = (Vec::new(), BTreeMap::new());
        for tier in tiers {
            let first = self.size;
            // The domains of the cells are only closed under the moves that those of the counters allow.
            let is_in_domains = |signature: &&Signature| {
                ground
                    .counter_slots()
                    .zip(&signature.counters)
                    .all(|((slot, _), value)| domains.of_slot(slot) >> value & 1 == 1)
            };
            for signature in tier.iter().filter(is_in_domains) {
                let census = wholes.numbers[&signature.census];
                let values =
                    [&vec![0; ground.cell_count()], &signature.counters[..], &[signature.mover as u8]]
                        .concat();
                let bits = (packing.pack::<W>(&values)[0] >> self.head_bits) as u16;
                let (boards, fresh) = (wholes.all[usize::from(census) - 1].1, rows.len() + 1);
                self.rows[usize::from(bits)] = (*rows.entry(bits).or_insert(fresh) * wholes.count()) as u32;
                self.signatures.extend((boards > 0).then_some((self.size, census, bits)));
                self.size = self.size.checked_add(boards).filter(|&size| size < 1 << 60).ok_or(TOO_LARGE)?;
            }
            sizes.extend((self.size > first).then_some(self.size - first));
        }
        self.starts = table((rows.len() + 1) * wholes.count(), self.size)?;
        for &(start, census, bits) in &self.signatures {
            self.starts[self.rows[usize::from(bits)] as usize + usize::from(census)] = start;
        }
        Ok(sizes)
    }

    /// How many numbers go to boards with no more of any piece than this.
    pub(super) fn numbers_within(&self, most: Census) -> u64 {
        let ends = self.signatures.iter().skip(1).map(|&(start, ..)| start).chain([self.size]);
        let is_within = |census: u16| most.minus(self.whole_censuses[usize::from(census) - 1]).is_some();
        self.signatures
            .iter()
            .zip(ends)
            .map(|(&(start, census, _), end)| if is_within(census) { end - start } else { 0 })
            .sum()
    }

    /// The number of a canonical position, or the size of the index if it has none.
    #[inline(always)]
    pub(super) fn number<const W: usize>(&self, state: &State<W>) -> u64 {
        let (mut census, mut tail) = (self.layers.first().map_or(1, |first| first.chunk.patterns()), 0u32);
        for layer in &self.layers {
            let Transition { next, skipped } = layer.transitions[census + layer.chunk.read(state)];
            (census, tail) = (next as usize, tail.wrapping_add(skipped));
        }
        let head = self.heads[state[0] as usize & (self.heads.len() - 1)];
        let split = self.splits[census * self.heads_by_census.len() + usize::from(head.census)];
        let row = self.rows[(state[0] >> self.head_bits) as usize & (self.rows.len() - 1)];
        let start = self.starts[row as usize + usize::from(split.whole_census)];
        (start + split.start + u64::from(head.rank) * u64::from(split.tails) + u64::from(tail)).min(self.size)
    }

    /// The position with a number. It has its least head, and may not be canonical.
    #[inline]
    pub(super) fn numbered<const W: usize>(&self, number: u64) -> Option<State<W>> {
        if number >= self.size {
            return None;
        }
        let (start, census, bits) = last_where(&self.signatures, |&(start, ..)| start <= number);
        let board = number - start;
        let (split, mut census, head) =
            last_where(&self.splits_by_census[usize::from(census)], |(split, ..)| split.start <= board);
        let (rank, tails) = (board - split.start, u64::from(split.tails));
        let (mut state, mut tail) = ([0; W], (rank % tails) as u32);
        state[0] = u64::from(bits) << self.head_bits
            | u64::from(self.heads_by_census[usize::from(head)][(rank / tails) as usize]);
        for layer in self.layers[self.listed.0..].iter().rev() {
            let arrival = last_where(&layer.arrivals[usize::from(census)], |arrival| arrival.skipped <= tail);
            layer.chunk.fill(&mut state, arrival.pattern);
            (census, tail) = (arrival.from, tail - arrival.skipped);
        }
        state[0] |= self.listed.1[usize::from(census)][tail as usize];
        Some(state)
    }
}

/// The last of the first items that meet a condition. The first item does.
#[inline(always)]
fn last_where<T: Copy>(items: &[T], holds: impl Fn(&T) -> bool) -> T {
    items[items.partition_point(holds) - 1]
}
