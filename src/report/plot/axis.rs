//! Axes with round ticks, labelled as in print: `250,000`, `2×10²¹`.

use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};

use super::font;
use crate::text::grouped;

#[derive(Debug, Clone)]
pub(super) struct Axis {
    /// The ends, as powers of ten on a logarithmic axis.
    ends: Range<f64>,
    logarithmic: bool,
    ticks: Vec<(f64, String)>,
}

impl Axis {
    /// From zero to a little past `greatest`, with at most about `steps` ticks.
    pub(super) fn linear(greatest: f64, steps: u32, whole: bool) -> Self {
        let greatest = if greatest > 1e-300 { greatest } else { 1.0 };
        Self::evenly(0.0..greatest * 1.03, (greatest / f64::from(steps)).max(if whole { 1.0 } else { 0.0 }))
    }

    /// With room for a bar at each whole number from `least` to `greatest`.
    pub(super) fn whole_numbers(least: f64, greatest: f64, steps: u32) -> Self {
        // Ticks of a far-off, narrow range would need more digits than a label has.
        let finest = greatest.max(-least) * 1e-6;
        let step = ((greatest - least) / f64::from(steps)).max(finest).max(1.0);
        let margin = 0.7f64.max(finest);
        Self::evenly(least - margin..greatest + margin, step)
    }

    /// From a power of ten below `least`, so that its bar shows, to past `greatest`.
    pub(super) fn logarithmic(least: f64, greatest: f64, steps: u32) -> Self {
        let (least, greatest) =
            if least <= greatest { (least.log10(), greatest.log10()) } else { (0.0, 1.0) };
        let margin = ((greatest - least) * 0.03).max(0.15);
        let ends = (least - margin).min(least.floor())..(greatest + margin).max(least.floor() + 1.0 + margin);
        let (digit, power) = round_step(((ends.end - ends.start) / f64::from(steps)).max(1.0));
        let stride = digit as i32 * 10i32.pow(power as u32);
        let powers = (ends.start.ceil() as i32..=ends.end.floor() as i32).filter(|power| power % stride == 0);
        let ticks = powers.map(|power| (10f64.powi(power), power_of_ten(power))).collect();
        Self { ends, logarithmic: true, ticks }
    }

    fn evenly(ends: Range<f64>, least_step: f64) -> Self {
        let (digit, power) = round_step(least_step);
        let step = digit as f64 * 10f64.powi(power);
        let multiples = (ends.start / step).ceil() as i64..=(ends.end / step).floor() as i64;
        let plain = power >= -4 && ends.end.max(-ends.start) < 1e6;
        let tick = |times: i64| {
            let sign = if times < 0 { "−" } else { "" };
            (times as f64 * step, format!("{sign}{}", label(times.unsigned_abs() * digit, power, plain)))
        };
        let ticks = multiples.map(tick).collect();
        Self { ends, logarithmic: false, ticks }
    }

    /// Leaves a gap before the axis's first value, so that a dot there clears the frame.
    pub(super) fn padded(mut self) -> Self {
        if !self.logarithmic {
            self.ends.start -= (self.ends.end - self.ends.start) * 0.02;
        }
        self
    }

    /// The gaps between ticks.
    pub(super) fn steps(&self) -> usize {
        self.ticks.len().saturating_sub(1)
    }

    pub(super) fn widest_label(&self, type_size: f32) -> f32 {
        self.ticks.iter().map(|(_, label)| font::width(label, type_size)).fold(0.0, f32::max)
    }
}

/// The least of 1, 2 or 5 times a power of ten that reaches `least`, as that digit and power.
fn round_step(least: f64) -> (u64, i32) {
    let power = least.log10().floor() as i32;
    let reaches = |digit: &u64| *digit as f64 * 10f64.powi(power) >= least * (1.0 - 1e-9);
    [1, 2, 5].into_iter().find(reaches).map_or((1, power + 1), |digit| (digit, power))
}

/// The number `digits` × 10^`power`.
fn label(digits: u64, power: i32, plain: bool) -> String {
    if digits == 0 {
        "0".to_owned()
    } else if !plain {
        let shift = digits.ilog10();
        format!("{}×{}", digits as f64 / 10f64.powi(shift as i32), power_of_ten(power + shift as i32))
    } else if power >= 0 {
        grouped(digits * 10u64.pow(power as u32))
    } else {
        format!("{:.*}", -power as usize, digits as f64 * 10f64.powi(power))
    }
}

fn power_of_ten(power: i32) -> String {
    const RAISED: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    let raise = |character: char| character.to_digit(10).map_or('⁻', |digit| RAISED[digit as usize]);
    "10".chars().chain(power.to_string().chars().map(raise)).collect()
}

impl Ranged for Axis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (first, last): (i32, i32)) -> i32 {
        let place = if self.logarithmic { value.log10() } else { *value };
        let along = ((place - self.ends.start) / (self.ends.end - self.ends.start)).clamp(0.0, 1.0);
        first + (along * f64::from(last - first)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        let wanted = hint.max_num_points() > 0 && !hint.weight().allow_light_points();
        self.ticks.iter().filter(|_| wanted).map(|(value, _)| *value).collect()
    }

    fn range(&self) -> Range<f64> {
        let value = |place: f64| if self.logarithmic { 10f64.powf(place) } else { place };
        value(self.ends.start)..value(self.ends.end)
    }
}

impl ValueFormatter<f64> for Axis {
    fn format_ext(&self, value: &f64) -> String {
        self.ticks.iter().find(|(tick, _)| tick == value).map(|(_, label)| label.clone()).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(axis: &Axis) -> String {
        axis.ticks.iter().map(|(_, label)| label.as_str()).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn ticks_are_round_at_any_size() {
        assert_eq!(labels(&Axis::linear(1.0, 5, false)), "0 0.2 0.4 0.6 0.8 1.0");
        assert_eq!(labels(&Axis::linear(2.0, 6, true)), "0 1 2");
        assert_eq!(labels(&Axis::linear(1.6e21, 4, true)), "0 5×10²⁰ 1×10²¹ 1.5×10²¹");
        assert_eq!(labels(&Axis::logarithmic(1.0, 4e21, 6)), "10⁰ 10⁵ 10¹⁰ 10¹⁵ 10²⁰");
        assert_eq!(labels(&Axis::logarithmic(0.03, 0.04, 6)), "10⁻² 10⁻¹");
        assert_eq!(labels(&Axis::whole_numbers(0.0, 3.0, 10)), "0 1 2 3");
    }
}
