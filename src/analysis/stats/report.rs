//! The figures of `stats` in words, tables and plots.

use super::{Longest, Stats};
use crate::game::Value;
use crate::report::{Cell, Plot, Report, Table};
use crate::text::{grouped, signed};

impl Stats {
    /// The figures as a report, for a terminal, a page or a folder of files.
    pub fn report(&self) -> Report {
        let mut report = Report::new(format!("Statistics of {}", self.game));
        let root = if self.is_start { "the start".to_owned() } else { format!("`{}`", self.position) };
        report.summary(self).paragraph(format!(
            "These figures are exact, and cover the positions reachable from {root}, which is a {} for the {}. A position is a \
             board and the player to move. Symmetric positions are counted separately, except in classes.",
            self.value, self.to_move
        ));
        self.add_size(&mut report);
        if let Some(census) = &self.census {
            census.describe(self.is_start, &mut report);
        }
        if self.live > 0 {
            self.add_values(&mut report);
            self.add_plies(&mut report);
            self.add_branching(&mut report);
            self.add_random_play(&mut report);
            self.openings.describe(&mut report);
            match &self.balance {
                Some(balance) => balance.describe(&mut report),
                None => {
                    _ = report.paragraph(
                        "`--balance` adds games between opponents who see 1, 2, 4 and 8 plies ahead.",
                    )
                }
            }
        }
        report
    }

    fn add_size(&self, report: &mut Report) {
        let classes = format!("symmetry: {}", self.symmetry);
        let rows = [
            ("live positions", Some(self.live), "the game goes on; the root is included"),
            ("live classes", Some(self.live_classes), &classes),
            ("moves", self.moves, "all legal moves of live positions"),
            ("live moves", self.live_moves, "those that lead to a live position"),
            ("finished positions", self.finished, "the game is over"),
            ("finished classes", self.finished_classes, "under the same symmetry"),
        ];
        let mut table =
            Table::new(["what", "count", "includes"]).saved_as("size", "Positions, classes and moves");
        for (what, count, includes) in rows {
            count.into_iter().for_each(|count| _ = table.row([what.into(), count.into(), includes.into()]));
        }
        report.section("Size").table(table);
        if self.finished.is_none() {
            let moves = if self.moves.is_none() { ", the moves and the branching" } else { "" };
            report.paragraph(format!("`--full` adds the finished positions{moves}."));
        }
    }

    fn add_values(&self, report: &mut Report) {
        let of_kind =
            |kind: &'static str| self.outcomes.iter().filter(move |outcome| outcome.value.name() == kind);
        let [wins, losses, draws] = ["win", "loss", "draw"].map(|kind| {
            let count: u128 = of_kind(kind).map(|outcome| outcome.count).sum();
            format!("{} ({})", grouped(count), percent(count as f64 / self.live as f64))
        });
        report.section("Values").paragraph(format!(
            "For the player to move, {wins} live positions are won, {losses} lost and {draws} drawn."
        ));

        let mut long = Table::new(["value", "remoteness", "positions"]);
        let mut wide = Table::new(["remoteness", "won", "lost"]);
        for outcome in &self.outcomes {
            long.row([
                outcome.value.name().into(),
                outcome.value.remoteness().map_or("".into(), Cell::from),
                outcome.count.into(),
            ]);
        }
        for same in self.outcomes.chunk_by(|one, other| one.value.remoteness() == other.value.remoteness()) {
            let Some(plies) = same[0].value.remoteness() else { continue };
            let count =
                |value| same.iter().find(|outcome| outcome.value == value).map_or(0, |outcome| outcome.count);
            wide.row([plies.into(), count(Value::Win(plies)).into(), count(Value::Loss(plies)).into()]);
        }
        report.data_file(long.into_data_file("outcomes", "Live positions by value and remoteness"));
        if self.longest_win.is_some() || self.longest_loss.is_some() {
            let points = |kind| {
                of_kind(kind)
                    .filter_map(|outcome| Some((outcome.value.remoteness()?.into(), outcome.count as f64)))
            };
            let plot = Plot::stacked_bars("outcomes", "Remoteness (plies)", "Live positions")
                .series("won", points("win"))
                .series("lost", points("loss"));
            report.plot(plot.caption("Won and lost positions by the plies that best play takes to end the game. Draws have no remoteness.")).table(wide);
        }
        for (kind, longest) in [("win", &self.longest_win), ("loss", &self.longest_loss)] {
            if let Some(Longest { remoteness, position, line }) = longest {
                report.paragraph(format!(
                    "The longest {kind} takes {remoteness} plies, from `{position}`. Best play there: `{}`",
                    line.join(" ")
                ));
            }
        }
        if let Some((root, scores)) = self.score.zip(self.scores.as_ref()) {
            report.section("Scores").paragraph(format!(
                "A score is the final margin for the player to move, when each side plays for its own. The root's is {}.",
                signed(root)
            ));
            let mut table = Table::new(["Score", "positions"]).saved_as("scores", "Live positions by score");
            scores.iter().for_each(|each| _ = table.row([Cell::Signed(each.score), each.count.into()]));
            let plot = Plot::bars("scores", "Score", "Live positions")
                .series("live", scores.iter().map(|each| (each.score.into(), each.count as f64)));
            report.plot(plot.caption("Live positions by score.")).table(table);
        }
        if let Some(grundy) = &self.grundy {
            let counts = grundy.iter().map(|grundy| (grundy.value, grundy.count));
            add_distribution(
                report.section("Grundy values"),
                "grundy",
                "Grundy value",
                "Live positions by Grundy value",
                counts,
            );
        }
    }

    fn add_plies(&self, report: &mut Report) {
        let columns = ["ply", "live", "finished"];
        let mut table = Table::new(columns[..2 + usize::from(self.finished.is_some())].to_vec())
            .saved_as("plies", "Positions by the ply at which they are first reached");
        for count in &self.plies {
            table
                .row([count.ply.into(), count.live.into()].into_iter().chain(count.finished.map(Cell::from)));
        }
        let mut plot = Plot::stacked_bars("plies", "Ply", "Positions")
            .series("live", self.plies.iter().map(|count| (count.ply.into(), count.live as f64)));
        if self.finished.is_some() {
            plot = plot.series(
                "finished",
                self.plies.iter().filter_map(|count| Some((count.ply.into(), count.finished? as f64))),
            );
        }
        report
            .section("Plies to reach")
            .plot(plot.caption("Positions by the fewest plies in which play can reach them."))
            .table(table);
    }

    fn add_branching(&self, report: &mut Report) {
        let (Some(branching), Some(moves)) = (&self.branching, self.moves) else { return };
        report.section("Branching").paragraph(format!(
            "A live position has {:.2} legal moves on average.",
            moves as f64 / self.live as f64
        ));
        add_distribution(
            report,
            "branching",
            "Legal moves",
            "Live positions by their number of legal moves",
            branching.iter().map(|count| (count.moves, count.count)),
        );
    }

    fn add_random_play(&self, report: &mut Report) {
        let play = &self.random_play;
        let Some(mean_plies) = play.mean_plies else {
            report.section("Random play").paragraph("No move ever ends the game, so all play is drawn.");
            return;
        };
        let method = match play.games.zip(play.seed) {
            Some((games, seed)) => format!(
                "The game has cycles, so these come from {} games with seed {seed}, with 95% intervals.",
                grouped(games)
            ),
            None => "These chances are exact.".to_owned(),
        };
        let results = ["first player wins", "second player wins", "draw"];
        let mut table = Table::new(
            ["result", "chance", "interval"][..2 + usize::from(play.intervals.is_some())].to_vec(),
        );
        let mut plot = Plot::stacked_bars("random-play", "Length (plies)", "Share of games");
        for (column, chance) in [play.first_wins, play.second_wins, play.draws].into_iter().enumerate() {
            let interval = play.intervals.map(|intervals| intervals[column].map(percent).join(" to ").into());
            table.row([results[column].into(), percent(chance).into()].into_iter().chain(interval));
            if chance > 0.0 || column < 2 {
                plot = plot.series(
                    results[column],
                    play.by_length.iter().enumerate().map(|(plies, chances)| (plies as f64, chances[column])),
                );
            }
        }
        let mut lengths = Table::new(["plies", "first_wins", "second_wins", "draws"]);
        for (plies, chances) in (0u32..).zip(&play.by_length) {
            lengths.row([plies.into()].into_iter().chain(chances.map(Cell::from)));
        }
        report
            .section("Random play")
            .paragraph(format!("When both sides pick uniformly among their legal moves, a game lasts {:.2} plies on average. {method}", mean_plies))
            .table(table)
            .plot(plot.caption("Random games by their length and result."))
            .data_file(lengths.into_data_file("random-play", "The chance that a random game has each length and result"));
    }
}

fn add_distribution(
    report: &mut Report,
    name: &str,
    label: &str,
    description: &str,
    counts: impl Iterator<Item = (u32, u128)> + Clone,
) {
    let mut table = Table::new([label, "positions"]).saved_as(name, description);
    counts.clone().for_each(|(number, count)| _ = table.row([number.into(), count.into()]));
    let plot = Plot::bars(name, label, "Live positions")
        .series("live", counts.map(|(number, count)| (number.into(), count as f64)));
    report.plot(plot.caption(format!("{description}."))).table(table);
}

fn percent(share: f64) -> String {
    format!("{:.2}%", 100.0 * share)
}
