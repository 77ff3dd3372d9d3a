//! A census in words, tables, plots and files.

use super::shape::Shape;
use super::{Census, TupleCount};
use crate::games::stacking::Reserve;
use crate::registry::GameName;
use crate::report::{Cell, DataFile, Report, Table};
use crate::text::grouped;

pub(super) const TUPLES: &str = "A board's tuple is how many pieces of each size each player has on \
    it, covered or not. From a board, `reachable` is the share of `total` that can be reached, `two_way` the \
    share that can also be returned from, and `one_way` the rest.";

pub(super) const ASSUMPTIONS: &str = "The shares rest on two assumptions. Opening: a line-free board \
    can be reached from the start, unless the first player has no piece on it and the second has some, or the \
    first has two or more and the second none. Monotony: pieces never leave the board, so one board can be reached \
    from another exactly when its tuple is at least as large in every place. `stats` tests both on a solved game.";

impl Census {
    /// Adds the figures, which is all that a terminal shows.
    pub(super) fn describe(&self, game: &str, tuple: Option<&TupleCount>, report: &mut Report) {
        let nested = self.rules.reserve == Reserve::Nested;
        let total = if nested {
            "of those, the boards that nested reserves can supply"
        } else {
            "the same, since a free reserve can supply any board"
        };
        let mut ladder = Table::new(["count", "boards", "includes"]);
        for (name, boards, includes) in [
            ("placements", &self.placements, "every way to stack some of the pieces"),
            ("line_free", &self.line_free, "of those, the boards that show no line"),
            ("opened", &self.opened, "of those, the boards that the opening assumption lets in"),
            ("total", &self.total, total),
        ] {
            ladder.row([name.into(), boards.clone().into(), includes.into()]);
        }
        report.section("Boards").table(ladder).paragraph(format!(
            "A board has no player to move, and symmetric boards are counted separately. \
             Of {} tuples, {} have boards.",
            grouped(self.tuples),
            grouped(self.tuples_with_boards)
        ));
        if nested {
            report.paragraph(format!(
                "With nested reserves, no player has more of a size on the board than of the next larger. \
                 For a free reserve, run `retrograde count {}`.",
                with_free_reserve(game)
            ));
        }

        let mut shares = Table::new(["share", "count", "mean", "std", "min", "max"]);
        for (name, share) in self.named_shares() {
            let figures = [share.mean, share.std, share.min, share.max].map(Cell::from);
            shares.row([name.into(), share.count.clone().into()].into_iter().chain(figures));
        }
        report.section("Shares").table(shares);
        report.paragraph(format!("{TUPLES} The figures are taken over all boards of `total`."));
        report.paragraph(ASSUMPTIONS);
        if let Some(line) = tuple {
            self.describe_tuple(line, report);
        }
    }

    fn describe_tuple(&self, line: &TupleCount, report: &mut Report) {
        let mut table = Table::new(["count", "boards", "share"]);
        for (name, boards, share) in [
            ("boards", &line.boards, line.two_way_share),
            ("reachable", &line.reachable, line.reachable_share),
            ("two_way", &line.two_way, line.two_way_share),
            ("one_way", &line.one_way, line.one_way_share),
        ] {
            table.row([name.into(), boards.clone().into(), share.into()]);
        }
        let why_none = if line.tuple.is_before_opening() {
            " It has no boards, as the opening assumption rules it out."
        } else if line.tuple.breaks_nesting(&self.rules) {
            " It has no boards, as nested reserves cannot supply it."
        } else if line.boards.bits() == 0 {
            " It has no boards, as these pieces cannot be placed without a line, or at all."
        } else {
            ""
        };
        report.section(format!("The tuple {}", line.tuple)).table(table).paragraph(format!(
            "The tuple gives the first player's pieces from the largest size down, then the second's.{why_none}"
        ));
    }

    /// Adds the plots and the data files.
    pub(super) fn illustrate(&self, report: &mut Report) {
        let shape = Shape::of(self);
        report.section("How the shares are spread").paragraph(
            "Each bar counts the boards whose share falls in its bin. The linear scale shows where nearly all \
             boards lie, and the logarithmic one shows the rare boards of the opening.",
        );
        for plot in shape.histogram_plots() {
            report.plot(plot);
        }
        report.section("Tuples").plot(shape.scatter_plot());
        report.data_file(self.tuples_file());
        report.data_file(shape.histogram_table().into_data_file("histograms", "The boards in each bin"));
    }

    fn tuples_file(&self) -> DataFile {
        let places = ["first", "second"]
            .into_iter()
            .flat_map(|player| (1..=self.rules.sizes).rev().map(move |size| format!("{player}_{size}")));
        let figures = [
            "boards",
            "reachable",
            "two_way",
            "one_way",
            "reachable_share",
            "two_way_share",
            "one_way_share",
        ];
        let row = |line: TupleCount| {
            let counts = [line.boards, line.reachable, line.two_way, line.one_way].map(Cell::from);
            let shares = [line.reachable_share, line.two_way_share, line.one_way_share].map(Cell::from);
            line.tuple
                .first
                .into_iter()
                .chain(line.tuple.second)
                .map(Cell::from)
                .chain(counts)
                .chain(shares)
                .collect()
        };
        let census = self.clone();
        let header = places.chain(figures.map(String::from)).collect();
        DataFile::new("tuples", "Each tuple's pieces, boards and shares", header, move || {
            census.lines().map(row)
        })
    }
}

fn with_free_reserve(game: &str) -> String {
    let Ok(mut name) = GameName::parse(game) else { return game.to_owned() };
    name.options.retain(|(option, _)| option != "reserve");
    name.options.push(("reserve".into(), "free".into()));
    name.to_string()
}
