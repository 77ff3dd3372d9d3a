//! A board as planes of counts, read off the game's picture.

use std::collections::BTreeSet;

use hashbrown::HashSet;
use serde::{Deserialize, Serialize};

use crate::game::Player;
use crate::game::picture::Picture;
use crate::game::picture::contents::{Holder, Kind, Role};

/// A place of the board. Two edges may have one middle, and two cells one name.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
struct Site {
    /// Its `y` and `x`, in hundredths of a cell.
    at: [i32; 2],
    name: String,
    is_edge: bool,
}

/// A kind of piece on the board, or in the slot with this number.
type Plane = (Option<u32>, Kind);

fn site(holder: &Holder) -> Site {
    let at = [holder.at[1], holder.at[0]].map(|length| (100.0 * length).round() as i32);
    Site { at, name: holder.name.to_owned(), is_edge: holder.role != Role::Cell }
}

/// Each holder, with its number if it is a slot.
fn numbered(picture: &Picture) -> impl Iterator<Item = (Option<u32>, Holder<'_>)> {
    picture.holders().scan(0, |slots, holder| {
        *slots += u32::from(holder.role == Role::Slot);
        Some(((holder.role == Role::Slot).then_some(*slots), holder))
    })
}

/// The places and pieces of some pictures.
#[derive(Default)]
pub(super) struct Sightings {
    has_picture: bool,
    sites: HashSet<Site>,
    planes: HashSet<Plane>,
}

impl Sightings {
    pub(super) fn add(&mut self, picture: &Picture) {
        self.has_picture = true;
        for (slot, holder) in numbered(picture) {
            self.sites.extend(slot.is_none().then(|| site(&holder)));
            self.planes.extend(holder.kinds().map(|(kind, _)| (slot, kind)));
        }
    }

    pub(super) fn joined(mut self, other: Self) -> Self {
        self.sites.extend(other.sites);
        self.planes.extend(other.planes);
        Self { has_picture: self.has_picture || other.has_picture, ..self }
    }

    pub(super) fn count(&self) -> usize {
        self.sites.len() + self.planes.len()
    }

    /// `None` for a game with no picture.
    pub(super) fn lay_out(self) -> Option<Planes> {
        let sites = Vec::from_iter(BTreeSet::from_iter(self.sites));
        let is_sound = |cells: &Vec<Vec<[usize; 2]>>| {
            let [height, width] = extent(cells);
            let all = cells.concat();
            HashSet::<_>::from_iter(&all).len() == all.len() && height * width <= 8 * all.len() + 16
        };
        let by_name = |read: fn(&Site) -> Option<Vec<[usize; 2]>>| sites.iter().map(read).collect();
        let layouts = [by_name(by_coordinates), by_name(by_ends), Some(by_centres(&sites))];
        let in_a_row = || (0..sites.len()).map(|column| vec![[0, column]]).collect();
        let cells = layouts.into_iter().flatten().find(is_sound).unwrap_or_else(in_a_row);
        let planes = Vec::from_iter(BTreeSet::from_iter(self.planes));
        self.has_picture.then(|| Planes { size: extent(&cells), sites, cells, planes })
    }
}

fn extent(cells: &[Vec<[usize; 2]>]) -> [usize; 2] {
    [0, 1].map(|axis| cells.iter().flatten().map(|cell| cell[axis] + 1).max().unwrap_or(1))
}

/// `c2` is in row 1 and column 2.
fn by_coordinates(site: &Site) -> Option<Vec<[usize; 2]>> {
    let (column, row) = site.name.split_at_checked(1)?;
    let column = column.bytes().next().filter(u8::is_ascii_lowercase)? - b'a';
    Some(vec![[from_one(row)?, column.into()]])
}

/// The edge `2-5` is at two places of an adjacency matrix.
fn by_ends(site: &Site) -> Option<Vec<[usize; 2]>> {
    let (one, other) = site.name.split_once('-').filter(|_| site.is_edge)?;
    let (one, other) = (from_one(one)?, from_one(other)?);
    Some(vec![[one, other], [other, one]])
}

fn from_one(number: &str) -> Option<usize> {
    number.parse::<u8>().ok()?.checked_sub(1).map(usize::from)
}

/// Rows and columns as they are drawn, from the bottom left.
fn by_centres(sites: &[Site]) -> Vec<Vec<[usize; 2]>> {
    let [ys, xs] = [0, 1].map(|axis| BTreeSet::from_iter(sites.iter().map(|site| site.at[axis])));
    let cell = |&Site { at: [y, x], .. }| vec![[ys.range(y..).count() - 1, xs.range(..x).count()]];
    sites.iter().map(cell).collect()
}

/// Where each place and piece goes. A last plane says who is to move.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Planes {
    /// The height and the width.
    size: [usize; 2],
    /// In order, as `planes` is.
    sites: Vec<Site>,
    /// The row and column of each site. An edge has two.
    cells: Vec<Vec<[usize; 2]>>,
    planes: Vec<Plane>,
}

impl Planes {
    pub(super) fn shape(&self) -> [usize; 3] {
        [self.planes.len() + 1, self.size[0], self.size[1]]
    }

    /// Whether every site has its cells, within a board of a likely size.
    pub(super) fn is_sound(&self) -> bool {
        let sizes = || self.cells.iter().flatten().flatten();
        self.sites.len() == self.cells.len()
            && sizes().all(|&size| size < 1 << 16)
            && extent(&self.cells) == self.size
    }

    pub(super) fn names(&self) -> Vec<String> {
        let name = |(slot, kind): &Plane, in_full| match slot {
            Some(slot) => format!("{} in slot {slot}", kind.name(in_full)),
            None => kind.name(in_full),
        };
        let short: Vec<String> = self.planes.iter().map(|plane| name(plane, false)).collect();
        let is_shared = |own: &String| short.iter().filter(|other| *other == own).count() > 1;
        let names = self.planes.iter().zip(&short).map(|(plane, short)| name(plane, is_shared(short)));
        names.chain(["second player to move".to_owned()]).collect()
    }

    /// Fills planes of zeros. Fails with the name of what they have no room for.
    pub(super) fn fill(&self, picture: &Picture, mover: Player, planes: &mut [u8]) -> Result<(), String> {
        let ([_, width], area) = (self.size, self.size[0] * self.size[1]);
        for (slot, holder) in numbered(picture) {
            for (kind, count) in holder.kinds() {
                let plane = (slot, kind);
                let number =
                    self.planes.binary_search(&plane).map_err(|_| format!("a {}", plane.1.name(false)))?;
                let plane = &mut planes[number * area..][..area];
                let add = |held: &mut u8| {
                    let sum = u8::try_from(count).ok().and_then(|count| held.checked_add(count));
                    sum.map(|sum| *held = sum).ok_or("over 255 pieces in one place")
                };
                if slot.is_some() {
                    plane.iter_mut().try_for_each(add)?;
                } else {
                    let site = self.sites.binary_search(&site(&holder));
                    let cells = &self.cells[site.map_err(|_| format!("the place {}", holder.name))?];
                    cells.iter().try_for_each(|[row, column]| add(&mut plane[row * width + column]))?;
                }
            }
        }
        planes[self.planes.len() * area..].fill(mover.index() as u8);
        Ok(())
    }
}
