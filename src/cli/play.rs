//! `retrograde play`

use std::io::{self, BufRead, IsTerminal, Read, Write};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use serde_json::json;

use super::context::{Context, PositionOptions};
use super::output::{self, by_margin, columns};
use super::review::worth;
use super::search::{Effort, sum_lines};
use crate::error::Result;
use crate::game::{AnyMove, AnyPosition, Outcome, Player};
use crate::probe::Solution;
use crate::registry::AnyGame;
use crate::search::{Level, Limits, Occurrences, Opponent, Oracle, ScoredMove, is_third_occurrence};
use crate::text::{TextLines, move_words, quoted};

const HELP: &str = "Type a move, or: moves, hint, undo, help, quit.";

/// Play in the terminal, against the computer or a friend
#[derive(Args)]
pub(super) struct Arguments {
    /// The game, such as gobblers
    game: String,
    /// How well the computer plays
    #[arg(
        long, visible_alias = "opponent", default_value = "perfect", ignore_case = true,
        value_parser = PossibleValuesParser::new(Level::ALL.map(Level::name)).try_map(|name| name.parse::<Level>()),
    )]
    level: Level,
    /// Which player you are
    #[arg(long = "as", value_name = "SIDE", default_value = "first", ignore_case = true)]
    side: Side,
    /// Two people play, and the computer does not
    #[arg(long, conflicts_with_all = ["level", "side"])]
    two_players: bool,
    /// Makes the computer's choices repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    at: PositionOptions,
    #[command(flatten)]
    effort: Effort,
}

#[derive(Clone, Copy, ValueEnum)]
enum Side {
    First,
    Second,
    Random,
}

impl Arguments {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let game = context.game(&self.game)?;
        let origin = self.at.origin(&game)?;
        let opening = game.read_moves(&origin, self.at.moves.as_deref().unwrap_or_default())?;
        let solution = match self.level == Level::Perfect && !self.two_players {
            true => context.table_if_quick(&self.game)?,
            false => context.saved(&self.game)?.1,
        };
        let mut random = self.seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed);
        let limits = self.effort.limits();
        let opponent =
            Opponent::new(self.level, random.u64(..)).with_solution(solution.clone()).with_limits(limits);
        let computer = (!self.two_players).then(|| match self.side {
            Side::First => Player::Second,
            Side::Second => Player::First,
            Side::Random => Player::BOTH[random.usize(..2)],
        });
        let (positions, moves) = (vec![origin], Vec::new());
        let mut sitting =
            Sitting { context, game, solution, limits, computer, opponent, positions, moves, input: None };
        opening.into_iter().for_each(|played| sitting.make(played));
        if let Some(computer) = computer {
            sitting.say(&format!(
                "You are the {}, against the {} level.",
                computer.opponent(),
                self.level
            ))?;
        }
        sitting.say(HELP)?;
        sitting.play()?;
        sitting.close()
    }
}

/// One game at the terminal.
struct Sitting<'a> {
    context: &'a Context,
    game: AnyGame,
    solution: Option<Solution>,
    limits: Limits,
    computer: Option<Player>,
    opponent: Opponent,
    /// One more than there are moves.
    positions: Vec<AnyPosition>,
    moves: Vec<String>,
    input: Option<TextLines>,
}

impl Sitting<'_> {
    fn position(&self) -> &AnyPosition {
        &self.positions[self.moves.len()]
    }

    fn make(&mut self, played: AnyMove) {
        self.positions.push(played.after);
        self.moves.push(played.text);
    }

    fn outcome(&self) -> Option<Outcome> {
        let repeated = || is_third_occurrence(&*self.game, &self.positions).then_some(Outcome::Draw);
        self.game.result(self.position()).or_else(repeated)
    }

    fn is_computers(&self, position: &AnyPosition) -> bool {
        Some(self.game.player_to_move(position)) == self.computer
    }

    /// With `--json`, standard output is kept for the result.
    fn write(&self, text: &str) -> Result<()> {
        let mut stream: Box<dyn Write> =
            if self.context.json { Box::new(io::stderr()) } else { Box::new(io::stdout()) };
        stream.write_all(text.as_bytes()).and_then(|()| stream.flush()).map_err(output::output_error)
    }

    fn say(&self, text: &str) -> Result<()> {
        self.write(&format!("{}\n", text.trim_end()))
    }

    fn show_board(&self) -> Result<()> {
        self.write(&format!("\n{}\n\n", self.game.draw_board(self.position()).trim_end()))
    }

    fn play(&mut self) -> Result<()> {
        while self.outcome().is_none() {
            if self.is_computers(self.position()) {
                let chosen =
                    self.context.work(|job| self.opponent.choose(&*self.game, &self.positions, job))?;
                self.say(&format!("The computer plays {}.", chosen.text))?;
                self.make(chosen);
            } else {
                self.show_board()?;
                if !self.take_turn()? {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Asks until the position changes, or returns false if the player leaves.
    fn take_turn(&mut self) -> Result<bool> {
        loop {
            self.write(&format!(
                "Move {}, {}> ",
                self.moves.len() + 1,
                self.game.player_to_move(self.position())
            ))?;
            let line = self.input.get_or_insert_with(typed_lines).next().transpose()?;
            if line.is_none() || !io::stdin().is_terminal() {
                self.write("\n")?;
            }
            let words = match line.map(|line| line.text) {
                None => return Ok(false),
                Some(Ok(text)) => move_words(&text),
                Some(Err(reason)) => {
                    self.say(&format!("That cannot be read: {reason}."))?;
                    continue;
                }
            };
            let [word] = words.as_slice() else {
                self.say(&format!("One move at a time, please. {HELP}"))?;
                continue;
            };
            match (self.game.read_move(self.position(), word), word.to_lowercase().as_str()) {
                (Ok(played), _) => {
                    self.make(played);
                    return Ok(true);
                }
                (_, "quit" | "exit" | "q") => return Ok(false),
                (_, "undo" | "u") if self.undo() => return Ok(true),
                (_, "undo" | "u") => self.say("There is no move of yours to take back.")?,
                (_, "hint" | "h") => self.hint()?,
                (_, "moves" | "m") => self.list_moves()?,
                (_, "help" | "?") => self.help()?,
                (Err(reason), _) => {
                    self.say(&format!("{} is not a legal move: {reason}.\n{HELP}", quoted(word)))?
                }
            }
        }
    }

    /// Goes back to before the last move that a person made.
    fn undo(&mut self) -> bool {
        let turn =
            self.positions[..self.moves.len()].iter().rposition(|position| !self.is_computers(position));
        turn.inspect(|&ply| {
            self.moves.truncate(ply);
            self.positions.truncate(ply + 1);
        })
        .is_some()
    }

    fn hint(&self) -> Result<()> {
        const MOST_SHOWN: usize = 5;
        let oracle = Oracle::new(&*self.game, self.limits).with_table(self.solution.as_ref());
        let scores = self.context.work(|job| oracle.assess_moves(self.position(), job))?;
        let live = Occurrences::of(&*self.game, &self.positions).in_live_play(self.position(), &scores);
        let row = |shown: &ScoredMove| {
            let endless = scores.moves.iter().find(|scored| scored.text == shown.text).unwrap_or(shown);
            vec![format!("  {}", shown.text), worth(endless.assessment, shown.assessment, shown.margin)]
        };
        let rows: Vec<_> = live.as_ref().unwrap_or(&scores).moves.iter().take(MOST_SHOWN).map(row).collect();
        self.write(&sum_lines(scores.grundy, &scores.parts))?;
        self.say(&format!("The best of your {} moves:\n{}", scores.moves.len(), columns(&rows)))
    }

    fn list_moves(&self) -> Result<()> {
        let moves: Vec<String> =
            self.game.legal_moves(self.position()).into_iter().map(|legal| legal.text).collect();
        let options = textwrap::Options::new(88).word_splitter(textwrap::WordSplitter::NoHyphenation);
        self.say(&textwrap::fill(&moves.join(" "), options))
    }

    fn help(&self) -> Result<()> {
        let notation = &self.game.definition().notation.en;
        self.say(&format!("{HELP}\n{}", textwrap::fill(notation, 88)))
    }

    fn close(&self) -> Result<()> {
        let outcome = self.outcome();
        let by_repetition = outcome.is_some() && self.game.result(self.position()).is_none();
        if outcome.is_some() {
            self.show_board()?;
        }
        let margin = self.game.final_margin(self.position());
        let result = json!({
            "moves": self.moves,
            "position": self.game.write_position(self.position()),
            "finished": outcome.is_some(),
            "winner": outcome.and_then(Outcome::winner),
            "margin": margin.map(i32::unsigned_abs),
            "repetition": by_repetition,
        });
        self.context.show(&result, || {
            let ending = match (outcome, self.computer) {
                (None, _) => "The game is unfinished.".to_owned(),
                _ if by_repetition => "It is a draw: the position has occurred three times.".to_owned(),
                (Some(Outcome::Draw), _) => "It is a draw.".to_owned(),
                (Some(Outcome::Winner(winner)), None) => format!("The {winner} wins{}.", by_margin(margin)),
                (Some(Outcome::Winner(winner)), Some(computer)) => {
                    format!(
                        "{}{}.",
                        if winner == computer { "The computer wins" } else { "You win" },
                        by_margin(margin)
                    )
                }
            };
            if self.moves.is_empty() { ending } else { format!("{ending}\nMoves: {}", self.moves.join(" ")) }
        })
    }
}

/// Standard input. Looking for a byte-order mark waits for three bytes, which a first move such as
/// `4` would not bring, so plain text is given blank lines to begin with.
fn typed_lines() -> TextLines {
    let is_plain = io::stdin().lock().fill_buf().is_ok_and(|typed| typed.first().is_some_and(u8::is_ascii));
    let padding: &[u8] = if is_plain { b"\n\n\n" } else { b"" };
    TextLines::new(padding.chain(io::stdin()), "standard input".into())
}
