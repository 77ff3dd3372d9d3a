//! `retrograde review`

use clap::Args;

use super::context::{Context, PositionOptions};
use super::output::{columns, position_heading};
use super::search::Effort;
use crate::analysis::{Grade, GradedMove, Grading, Review, review};
use crate::error::{Error, Result};
use crate::game::Player;
use crate::search::Assessment;
use crate::text::signed;

/// Grade a played game move by move, by the table or else by search
#[derive(Args)]
pub(super) struct Arguments {
    /// The game, such as gobblers
    game: String,
    #[command(flatten)]
    at: PositionOptions,
    #[command(flatten)]
    effort: Effort,
}

impl Arguments {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let game = context.game(&self.game)?;
        let origin = self.at.origin(&game)?;
        let moves = game.read_moves(&origin, self.at.moves.as_deref().unwrap_or_default())?;
        let last = moves
            .last()
            .ok_or_else(|| Error::invalid("there is nothing to review: give the game with --moves"))?;
        let solution = context.table_if_quick(&self.game)?;
        let limits = self.effort.limits();
        let review = context.work(|job| review(&game, solution.as_ref(), &origin, &moves, &limits, job))?;
        context.show(&review, || {
            let ending = match review.moves.iter().find(|graded| graded.repetition) {
                None => position_heading(&game, &last.after),
                Some(drawn) if drawn.ply == moves.len() => {
                    format!("{}\n\n{}", game.draw_board(&last.after).trim_end(), repetition(drawn))
                }
                Some(drawn) => format!(
                    "{} The later moves are graded as if play went on.\n\n{}",
                    repetition(drawn),
                    position_heading(&game, &last.after)
                ),
            };
            format!("{}\n{}\n\n{ending}", table(&review), summary(&review))
        })
    }
}

fn repetition(drawn: &GradedMove) -> String {
    format!("The game is drawn at ply {}: the position has occurred three times.", drawn.ply)
}

fn table(review: &Review) -> String {
    let mut rows = vec![["ply", "player", "move", "worth", "grade", "better"].map(String::from).to_vec()];
    rows.extend(review.moves.iter().map(|graded| {
        let live = graded.in_live_play();
        vec![
            graded.ply.to_string(),
            (graded.player.index() + 1).to_string(),
            graded.text.clone(),
            worth(graded.assessment, live.assessment, graded.margin),
            remark(&live),
            better(&live),
        ]
    }));
    columns(&rows)
}

/// A move's worth, with what the rule of repetition makes of it.
pub(super) fn worth(endless: Assessment, live: Assessment, margin: Option<i32>) -> String {
    if live == endless {
        super::search::worth(live, margin)
    } else {
        format!("{live} by repetition ({endless} in endless play)")
    }
}

fn points(count: u64) -> String {
    format!("{count} point{}", if count == 1 { "" } else { "s" })
}

fn remark(graded: &Grading) -> String {
    match graded.cost.filter(|&cost| cost > 0).map(|cost| points(cost.into())) {
        Some(cost) if graded.grade == Grade::Inexact => format!("costs {cost}"),
        Some(cost) => format!("{}, and costs {cost}", grade_words(graded)),
        None => grade_words(graded).to_owned(),
    }
}

fn grade_words(graded: &Grading) -> &'static str {
    match graded.grade {
        Grade::Best => "best",
        Grade::Inexact if graded.best.score() > 0 => "wins more slowly",
        Grade::Inexact => "loses sooner",
        Grade::Sound => "keeps the result",
        Grade::ThrewWin => "?? threw away a win",
        Grade::ThrewDraw => "?? threw away a draw",
        Grade::MissedWin => "? passed over a proven win",
        Grade::Losing => "? loses, and another may not",
        Grade::Plausible => "seems best",
        Grade::Doubtful => "seems weaker",
    }
}

fn better(graded: &Grading) -> String {
    const MOST_LISTED: usize = 4;
    let listed = graded.better[..graded.better.len().min(MOST_LISTED)].join(" ");
    let best_margin =
        graded.margin.zip(graded.cost).map(|(margin, cost)| margin.saturating_add_unsigned(cost));
    let best = best_margin.map_or(graded.best.to_string(), signed);
    match graded.better.len() {
        0 => String::new(),
        1..=MOST_LISTED => format!("{listed} ({best})"),
        count => format!("{listed} and {} more ({best})", count - MOST_LISTED),
    }
}

fn summary(review: &Review) -> String {
    let of_player = |player: Player| {
        let count = |grade: Grade, thing: &str| {
            let count = review
                .moves
                .iter()
                .filter(|each| each.player == player && each.in_live_play().grade == grade)
                .count();
            format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
        };
        let costs = review.moves.iter().filter(|each| each.player == player).filter_map(|each| each.cost);
        let cost = costs.map(u64::from).reduce(|sum, cost| sum + cost);
        let cost = cost.map(|cost| format!(", and gave up {}", points(cost))).unwrap_or_default();
        format!(
            "The {player} threw away {} and {}{cost}.",
            count(Grade::ThrewWin, "win"),
            count(Grade::ThrewDraw, "draw")
        )
    };
    let thrown = Player::BOTH.map(of_player).join("\n");
    match review.moves.iter().filter(|graded| !graded.in_live_play().grade.is_proven()).count() {
        0 => thrown,
        estimated => format!(
            "{thrown}\nThat counts proofs only, and {estimated} of the {} grades rest on estimates.",
            review.moves.len()
        ),
    }
}
