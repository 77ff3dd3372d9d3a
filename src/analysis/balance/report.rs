//! The designer's figures in words, tables and plots.

use super::{Balance, Openings, Pairing, SIGHTS};
use crate::report::{Cell, Plot, Report, Table};
use crate::text::grouped;

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

impl Openings {
    /// How many keep the result, for a cell of a table.
    pub(in crate::analysis) fn text(&self) -> String {
        match self.moves {
            0 => "none".to_owned(),
            moves if moves == self.losses => "all lose".to_owned(),
            moves => format!("{} of {moves}", self.keep_result),
        }
    }

    pub(in crate::analysis) fn describe(&self, report: &mut Report) {
        let Self { moves, keep_result, wins, draws, losses } = *self;
        let verdict = if losses == moves {
            "The position is lost, so no first move changes the result.".to_owned()
        } else {
            format!(
                "The result is kept by {keep_result} of {moves}. The fewer keep it, the less the opening forgives."
            )
        };
        let mut table = Table::new(["result", "first moves"])
            .saved_as("openings", "The first moves by their result with best play");
        for (result, count) in [("win", wins), ("draw", draws), ("loss", losses)] {
            table.row([result.into(), count.into()]);
        }
        report
            .section("Openings")
            .paragraph(format!("These are the first moves, by their result with best play. {verdict}"))
            .table(table);
    }
}

impl Balance {
    /// The names of a pairing's figures, as [`Pairing::cells`] gives them.
    const PAIRING_COLUMNS: [&str; 7] =
        ["first_sees", "second_sees", "first_wins", "second_wins", "draws", "first_score", "mean_plies"];

    pub(in crate::analysis) fn describe(&self, report: &mut Report) {
        let margin = 98.0 / f64::from(self.sample.games).sqrt();
        report.section("Balance").paragraph(format!(
            "An opponent who sees n plies takes a win and avoids a loss that comes within n plies, and else moves at \
             random. Each pairing played {} games with seed {}. The table has the first player's score, a draw being \
             half a point, and the second player has the rest. Between equal opponents, 50% is a fair game. \
             19 times in 20, a score is within {margin:.1} points of the truth.",
            grouped(self.sample.games),
            self.sample.seed
        ));
        let seconds = SIGHTS.map(|plies| format!("second sees {plies}"));
        let mut scores = Table::new(std::iter::once("first sees").chain(seconds.iter().map(String::as_str)));
        for row in self.pairings.chunks(SIGHTS.len()) {
            let cells = row.iter().map(|pairing| percent(pairing.first_score).into());
            scores.row(std::iter::once(row[0].first_sees.into()).chain(cells));
        }
        let mut all = Table::new(Self::PAIRING_COLUMNS);
        self.pairings.iter().for_each(|pairing| _ = all.row(pairing.cells()));
        report
            .table(scores)
            .plot(self.plot())
            .data_file(all.into_data_file("balance", "The games between each two opponents"))
            .paragraph(format!(
                "An opponent scores {} against one who sees half as far. The more that is above 50%, the more skill pays.",
                percent(self.deeper_score)
            ))
            .paragraph(match self.only_move_share {
                Some(share) => format!(
                    "In these games, a player who was not lost had a choice of moves {} times. {} of the time, \
                     just one move kept the result. The higher that share, the sharper the game.",
                    grouped(self.choices),
                    percent(share)
                ),
                None => "In these games, a player who was not lost never had a choice of moves.".to_owned(),
            });
    }

    fn plot(&self) -> Plot {
        let shares = |count: fn(&Pairing) -> u64| {
            let share = move |pairing| count(pairing) as f64 / f64::from(self.sample.games);
            self.between_equals().map(move |pairing| (pairing.first_sees.into(), share(pairing)))
        };
        Plot::stacked_bars("balance", "Plies that both players see", "Share of games")
            .series("first player wins", shares(|pairing| pairing.first_wins))
            .series("second player wins", shares(|pairing| pairing.second_wins))
            .series("draw", shares(|pairing| pairing.draws))
            .linear_only()
            .caption("The results of the games between equal opponents.")
    }

    /// The main figures of some variants, by their labels.
    pub(in crate::analysis) fn overview<'a>(variants: impl Iterator<Item = (&'a str, &'a Self)>) -> Table {
        let equals = SIGHTS.map(|plies| format!("{plies} v {plies}"));
        let header = ["variant"].into_iter().chain(equals.iter().map(String::as_str));
        let mut table = Table::new(header.chain(["deeper", "only move"]));
        for (label, balance) in variants {
            let scores = balance.between_equals().map(|pairing| Some(pairing.first_score));
            let shares = scores.chain([Some(balance.deeper_score), balance.only_move_share]);
            table.row([label.into()].into_iter().chain(shares.map(|share| share.map(percent).into())));
        }
        table
    }

    /// The names of the [`Balance::cells`].
    pub(in crate::analysis) fn columns() -> impl Iterator<Item = String> {
        let scores =
            SIGHTS.into_iter().flat_map(|first| SIGHTS.map(|second| format!("score_{first}v{second}")));
        ["games", "seed", "only_move_share", "deeper_score"].map(String::from).into_iter().chain(scores)
    }

    /// The figures for one row of a spreadsheet.
    pub(in crate::analysis) fn cells(&self) -> impl Iterator<Item = Cell> {
        let scores = self.pairings.iter().map(|pairing| pairing.first_score.into());
        [
            self.sample.games.into(),
            self.sample.seed.into(),
            self.only_move_share.into(),
            self.deeper_score.into(),
        ]
        .into_iter()
        .chain(scores)
    }
}

impl Pairing {
    fn cells(&self) -> [Cell; 7] {
        [
            self.first_sees.into(),
            self.second_sees.into(),
            self.first_wins.into(),
            self.second_wins.into(),
            self.draws.into(),
            self.first_score.into(),
            self.mean_plies.into(),
        ]
    }
}
