//! Splitting the board of a game whose rules are local. A set of cells is the lowest bit of each one's field.

use super::images::Images;
use super::lookup::Lookup;
use super::matcher::bits_of;
use crate::game::capability::Parts;
use crate::rules::board::{Board, Slot};
use crate::rules::derive::{Locality, Turning};
use crate::rules::ground::Ground;
use crate::rules::packing::{Field, Packing, State, common, union};

/// A cell, as it is found from its bit.
#[derive(Clone)]
struct Site<const W: usize> {
    slot: Slot,
    /// From 0.
    at: [usize; 2],
    /// The cells of each rule that it is in.
    links: Vec<State<W>>,
}

pub(in crate::rules) struct Regions<const W: usize> {
    live: Lookup<State<W>>,
    sites: Vec<Option<Site<W>>>,
    /// The bits of one field.
    field_mask: u64,
    dead: u8,
    /// The position with every cell dead.
    void: State<W>,
    turnings: Vec<Turning>,
    /// The grid's size, and its fields row by row.
    size: [usize; 2],
    fields: Vec<Field>,
}

fn bits<const W: usize>(set: State<W>) -> impl Iterator<Item = usize> {
    (0..W).flat_map(move |word| bits_of(set[word]).map(move |bit| 64 * word + bit))
}

fn without<const W: usize>(set: State<W>, taken: State<W>) -> State<W> {
    std::array::from_fn(|word| set[word] & !taken[word])
}

#[inline(always)]
fn lowest<const W: usize>(set: State<W>) -> Option<(usize, State<W>)> {
    let word = set.iter().position(|&bits| bits != 0)?;
    let mut alone = [0; W];
    alone[word] = 1 << set[word].trailing_zeros();
    Some((64 * word + set[word].trailing_zeros() as usize, alone))
}

impl<const W: usize> Regions<W> {
    pub(super) fn new(ground: &Ground, packing: &Packing, locality: Locality) -> Self {
        let Locality { live, dead, links, turnings } = locality;
        let bit = |cell| 64 * usize::from(packing.field(cell).word) + usize::from(packing.field(cell).shift);
        let size = [0, 1].map(|axis| if turnings.is_empty() { 0 } else { ground.board.size[axis] as usize });
        let (mut sites, mut fields) = (vec![None; 64 * W], vec![Field::default(); size[0] * size[1]]);
        for slot in ground.board.slots() {
            let at = [0, 1].map(|axis| (ground.board.cell(slot).at[axis] - 1).max(0) as usize);
            sites[bit(slot)] = Some(Site { slot, at, links: Vec::new() });
            if !turnings.is_empty() {
                fields[at[1] * size[0] + at[0]] = packing.field(slot);
            }
        }
        for cells in &links {
            let link = cells.iter().map(|&cell| packing.field(cell).holding(1)).fold([0; W], union);
            for &cell in cells {
                sites[bit(cell)].iter_mut().for_each(|site| site.links.push(link));
            }
        }
        let if_live =
            |cell, value: u8| packing.field(cell).holding((live.unbounded_shr(value.into()) & 1) as u8);
        let emptied = |slot: Slot| match slot {
            _ if ground.is_cell(slot) => dead,
            _ if slot == ground.mover_slot() => 0,
            _ => ground.start[usize::from(slot)],
        };
        Self {
            live: Lookup::new(packing, ground.board.slots().collect(), 8, &if_live, ([0; W], union)),
            sites,
            field_mask: (1 << packing.field(0).width) - 1,
            dead,
            void: packing.pack(&ground.slots().map(emptied).collect::<Vec<_>>()),
            turnings,
            size,
            fields,
        }
    }

    #[inline(always)]
    fn live_cells(&self, state: &State<W>) -> State<W> {
        self.live.fold(state, [0; W], union)
    }

    fn sites(&self, cells: State<W>) -> impl Iterator<Item = (usize, &Site<W>)> {
        bits(cells).filter_map(|bit| Some((bit, self.sites[bit].as_ref()?)))
    }

    /// The live cells that are linked to `seed`, and how often one of them is in a rule whose cells are all live.
    #[inline]
    fn flood(&self, seed: State<W>, live: State<W>) -> (State<W>, u32) {
        let (mut region, mut done, mut size) = (seed, [0; W], 0);
        while let Some((bit, cell)) = lowest(without(region, done)) {
            done = union(done, cell);
            for &link in self.sites[bit].iter().flat_map(|site| &site.links) {
                let is_open = common(link, live) == link;
                region = union(region, if is_open { link } else { [0; W] });
                size += u32::from(is_open);
            }
        }
        (region, size)
    }

    /// The least of a part's images that fit in the corner of the grid.
    fn cornered(&self, part: &State<W>) -> State<W> {
        let (cells, mut low, mut high) = (self.live_cells(part), [usize::MAX; 2], [0; 2]);
        for (_, Site { at, .. }) in self.sites(cells) {
            (low, high) =
                ([0, 1].map(|axis| low[axis].min(at[axis])), [0, 1].map(|axis| high[axis].max(at[axis])));
        }
        // For each turning, a cell's place among the fields is its coordinates times two strides, plus an offset.
        let (mut maps, mut count) = ([([0; 2], 0); 8], 0);
        for &(transposes, reverses) in self.turnings.iter().filter(|_| cells != [0; W]) {
            let (mut strides, mut offset, mut fits) = ([0isize; 2], 0, true);
            for (axis, stride) in [1, self.size[0] as isize].into_iter().enumerate() {
                let source = axis ^ usize::from(transposes);
                fits &= high[source] - low[source] < self.size[axis];
                strides[source] = if reverses[axis] { -stride } else { stride };
                offset -= strides[source] * if reverses[axis] { high[source] } else { low[source] } as isize;
            }
            maps[count.min(7)] = (strides, offset);
            count += usize::from(fits);
        }
        let mut images = [self.void; 8];
        for (bit, Site { at: [x, y], .. }) in self.sites(cells) {
            let change = (part[bit / 64 % W] >> (bit % 64) & self.field_mask) ^ u64::from(self.dead);
            for (image, ([across, up], offset)) in images.iter_mut().zip(&maps[..count]) {
                let field = self.fields[(offset + across * *x as isize + up * *y as isize) as usize];
                image[usize::from(field.word) % W] ^= change << field.shift;
            }
        }
        images.into_iter().take(count).min().unwrap_or(self.void)
    }
}

/// The regions of a board, as the parts of a game.
pub(in crate::rules) struct BoardParts<'a, const W: usize> {
    pub regions: &'a Regions<W>,
    pub images: &'a Images<W>,
    pub board: &'a Board,
}

impl<const W: usize> Parts<State<W>> for BoardParts<'_, W> {
    fn split(&self, state: &State<W>, visit: &mut dyn FnMut(State<W>, u32)) {
        let regions = self.regions;
        let mut live = regions.live_cells(state);
        while let Some((_, seed)) = lowest(live) {
            let (region, size) = regions.flood(seed, live);
            live = without(live, region);
            if size > 0 {
                let fields = region.map(|bits| bits * regions.field_mask);
                visit(union(common(*state, fields), without(regions.void, fields)), size);
            }
        }
    }

    fn standard(&self, part: &State<W>) -> State<W> {
        let Self { regions, images, .. } = self;
        if regions.turnings.is_empty() { images.canonical(part) } else { regions.cornered(part) }
    }

    /// Its cells, or the first and the last of many.
    fn name(&self, part: &State<W>) -> String {
        const MOST_NAMED: usize = 6;
        let Self { regions, board, .. } = self;
        let mut cells: Vec<Slot> =
            regions.sites(regions.live_cells(part)).map(|(_, site)| site.slot).collect();
        cells.sort_unstable();
        let names: Vec<&str> = cells.iter().map(|&cell| board.cell(cell).name.as_str()).collect();
        match names[..] {
            [first, second, .., last] if names.len() > MOST_NAMED => format!("{first} {second} … {last}"),
            _ => names.join(" "),
        }
    }
}
