//! Reading a table of rows.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::cache::BlockCache;
use super::locate::Locate;
use crate::error::{Result, TableProblem};
use crate::game::AnyPosition;
use crate::rows::{Numbering, Page, PageReader, Place, Reach, worth};
use crate::runtime::Job;
use crate::table::{Code, Table};

pub(super) struct RowTable {
    game: Arc<dyn Locate>,
    table: Arc<Table>,
    reader: Arc<PageReader>,
    reach: Arc<OnceLock<Reach>>,
    pages: BlockCache<Page>,
}

/// A finished position has no code, and is never asked for.
fn code_of(byte: u8) -> Code {
    worth::value(byte).filter(|value| value.remoteness() != Some(0)).map_or(Code::DRAW, Code::of)
}

impl RowTable {
    pub(super) fn new(game: Arc<dyn Locate>, table: Arc<Table>) -> Result<Self> {
        let reader = game.page_reader().filter(|reader| {
            let stored = table.tiers.iter().map(|tier| (tier.number(), tier.count(), tier.blocks));
            stored.eq((0..)
                .zip(&reader.numbering().tiers)
                .map(|(number, tier)| (number, tier.numbers, tier.pages as u64)))
        });
        let differently = || TableProblem::OtherRules("its positions are numbered differently".to_owned());
        let reader = reader.ok_or_else(|| table.refuse(differently()))?.into();
        Ok(Self { game, table, reader, reach: Arc::default(), pages: BlockCache::new(1) })
    }

    pub(super) fn with_cache(&self, pages: usize) -> Self {
        let (game, table) = (self.game.clone(), self.table.clone());
        Self {
            game,
            table,
            reader: self.reader.clone(),
            reach: self.reach.clone(),
            pages: BlockCache::new(pages),
        }
    }

    fn numbering(&self) -> &Numbering {
        self.reader.numbering()
    }

    fn page(&self, tier: usize, page: usize) -> Result<Arc<Page>> {
        self.pages.get(self.table.tiers[tier].first_block + page as u64, || {
            self.reader.read(&self.table, tier, page)
        })
    }

    pub(super) fn code(&self, number: u64) -> Result<Option<Code>> {
        let Some(place) = self.numbering().place_numbered(number) else { return Ok(None) };
        let (page, byte) = place.on_page();
        Ok(Some(code_of(self.page(place.tier, page)?.bytes()[byte])))
    }

    /// Appends the codes of some numbers.
    pub(super) fn codes(&self, mut numbers: Range<u64>, codes: &mut Vec<Code>) -> Result<()> {
        while let Some(place) = self.numbering().place_numbered(numbers.start).filter(|_| !numbers.is_empty())
        {
            let (page, byte) = place.on_page();
            let count = (numbers.end - numbers.start).min((place.block.width - place.column) as u64);
            codes.extend(
                self.page(place.tier, page)?.bytes()[byte..][..count as usize]
                    .iter()
                    .map(|&byte| code_of(byte)),
            );
            numbers.start += count;
        }
        Ok(())
    }

    pub(super) fn reach(&self, job: &Job) -> Result<&Reach> {
        if let Some(reach) = self.reach.get() {
            return Ok(reach);
        }
        let found = Reach::find(self.reader.numbering(), job)?;
        Ok(self.reach.get_or_init(|| found))
    }

    /// The position at a reached place, unless a symmetric one with a lower number is reached too.
    fn representative(&self, reach: &Reach, place: &Place) -> Result<Option<AnyPosition>> {
        let number = self.numbering().number_at(place);
        let Some((position, images)) = self.game.images_in_rows(number) else { return Ok(None) };
        for image in images.into_iter().filter(|&image| image < number) {
            if self.numbering().place_numbered(image).map_or(Ok(false), |place| reach.has(&place))? {
                return Ok(None);
            }
        }
        Ok(Some(position))
    }

    pub(super) fn reached_position(&self, entry: u64) -> Result<Option<AnyPosition>> {
        let reach = self.reach(&Job::new())?;
        reach.at(entry)?.map_or(Ok(None), |place| self.representative(reach, &place))
    }

    pub(super) fn reached_on(&self, tier: usize, page: usize) -> Result<Vec<(AnyPosition, Code)>> {
        let (reach, values, mut found) = (self.reach(&Job::new())?, self.page(tier, page)?, Vec::new());
        for place in reach.on_page(tier, page)? {
            let code = code_of(values.bytes()[place.on_page().1]);
            found.extend(self.representative(reach, &place)?.map(|position| (position, code)));
        }
        Ok(found)
    }
}
