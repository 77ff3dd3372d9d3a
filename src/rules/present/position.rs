//! Positions as text: `x../.o./... hand=2:2 1`.

use crate::kit::split_mover;
use crate::rules::board::{Form, Slot, column_letter};
use crate::rules::ground::{Counter, Ground, read_cells, rows};
use crate::text::quoted;

/// Each counter's name, with its slot or each player's.
fn counters(ground: &Ground) -> Vec<(&str, Vec<Slot>)> {
    let all: Vec<(Slot, &Counter)> = ground.counter_slots().collect();
    let by_name = all.chunk_by(|(_, one), (_, other)| one.name == other.name);
    by_name.map(|same| (same[0].1.name.as_str(), same.iter().map(|&(slot, _)| slot).collect())).collect()
}

fn counters_text(ground: &Ground, values: &[u8]) -> Vec<String> {
    let text = |(name, slots): (&str, Vec<Slot>)| {
        let numbers: Vec<String> =
            slots.into_iter().map(|slot| values[usize::from(slot)].to_string()).collect();
        format!("{name}={}", numbers.join(":"))
    };
    counters(ground).into_iter().map(text).collect()
}

pub(in crate::rules) fn position_text(ground: &Ground, values: &[u8]) -> String {
    let (mut cells, mut last_layer) = (String::new(), None);
    for row in rows(&ground.board) {
        let layer = ground.board.cell(row[0]).at[2];
        cells.extend(last_layer.replace(layer).map(|last| if last == layer { "/" } else { "|" }));
        cells.extend(row.into_iter().map(|cell| ground.pieces.symbol(values[usize::from(cell)])));
    }
    let mover = (1 + values[usize::from(ground.mover_slot())]).to_string();
    [vec![cells], counters_text(ground, values), vec![mover]].concat().join(" ").trim_start().to_owned()
}

pub(in crate::rules) fn read_position(ground: &Ground, text: &str) -> Result<Vec<u8>, String> {
    let text = text.to_lowercase();
    let (rest, mover) = split_mover(&text)?;
    let (mut given, cells): (Vec<&str>, Vec<&str>) =
        rest.split_whitespace().partition(|word| word.contains('='));
    let mut values = read_cells(&ground.board, &ground.pieces, &cells.join(" "))?;
    for (name, slots) in counters(ground) {
        let example = || counters_text(ground, &ground.start).join(" ");
        let place = given.iter().position(|word| word.split('=').next() == Some(name));
        let word =
            given.remove(place.ok_or_else(|| {
                format!("`{name}` is missing; the counters are written as in `{}`", example())
            })?);
        let numbers: Vec<&str> = word[name.len() + 1..].split(':').collect();
        if numbers.len() != slots.len() {
            return Err(format!(
                "{} has the wrong number of values; write it as in `{}`",
                quoted(word),
                example()
            ));
        }
        for (slot, number) in slots.into_iter().zip(numbers) {
            let range = ground.formulas.range(slot);
            let value = number.parse::<u8>().ok().filter(|&value| value < 128 && range >> value & 1 == 1);
            values.push(value.ok_or_else(|| {
                format!(
                    "`{name}` runs from {} to {}, and this is {}",
                    range.trailing_zeros(),
                    range.ilog2(),
                    quoted(number)
                )
            })?);
        }
    }
    match given.first() {
        Some(stray) => Err(format!("{} is no counter of this game, or is given twice", quoted(stray))),
        None => Ok([values, vec![mover as u8]].concat()),
    }
}

/// The board for a terminal.
pub(in crate::rules) fn diagram(ground: &Ground, values: &[u8]) -> String {
    let (board, mut lines) = (&ground.board, Vec::new());
    let symbol = |cell: Slot| ground.pieces.symbol(values[usize::from(cell)]);
    if board.form == Form::Ring {
        lines.push(
            board
                .slots()
                .map(|cell| format!("{}:{}", board.cell(cell).name, symbol(cell)))
                .collect::<Vec<_>>()
                .join("  "),
        );
    }
    let widest = (0..ground.pieces.values())
        .map(|value| ground.pieces.symbol(value).chars().count())
        .max()
        .unwrap_or(1);
    let column =
        |x: i64| if board.form == Form::Edges { x.to_string() } else { column_letter(x).to_string() };
    let widest = widest.max(column(board.size[0].clamp(1, 26)).len());
    let line = |label: &str, slant: usize, entry: &dyn Fn(i64) -> String| {
        let entries: String = (1..=board.size[0]).map(|x| format!(" {:widest$}", entry(x))).collect();
        format!("{:slant$}{label:>2} {entries}", "").trim_end().to_owned()
    };
    for layer in (1..=board.size[2]).filter(|_| board.form != Form::Ring) {
        lines.extend((board.size[2] > 1).then(|| format!("layer {layer}")));
        for y in (1..=board.size[1]).rev() {
            let slant = if board.form == Form::Hex { (y as usize - 1) * (widest + 1) / 2 } else { 0 };
            let cell = |x| board.at([x, y, layer]).filter(|_| board.form != Form::Edges || x < y);
            lines.push(line(&y.to_string(), slant, &|x| cell(x).map_or("", symbol).to_owned()));
        }
        lines.push(line("", 0, &column));
    }
    lines.extend((!ground.counters.is_empty()).then(|| counters_text(ground, values).join("  ")));
    lines.into_iter().map(|line| line + "\n").collect::<String>()
        + if ground.start.len() == 1 { "no board\n" } else { "" }
}
