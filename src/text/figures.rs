//! Numbers for people to read.

use std::fmt::Display;

/// A whole number with its digits in groups of three: `3,731,613`.
pub fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (place, digit) in digits.chars().enumerate() {
        if place > 0 && (digits.len() - place).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// For `serialize_with`: a count as a decimal string, since counts pass what JSON numbers hold exactly.
pub fn as_decimal<S: serde::Serializer>(count: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(count)
}

/// For `serialize_with`: a path as text, even if it is not Unicode.
pub fn as_lossy_path<S: serde::Serializer>(path: &std::path::Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&path.display())
}

/// An estimated count: `730`, `2.9 billion`, `6.0e21`.
pub fn rough_count(count: f64) -> String {
    match count {
        ..1e6 => grouped(count.round() as u64),
        ..1e9 => format!("{:.1} million", count / 1e6),
        ..1e12 => format!("{:.1} billion", count / 1e9),
        _ => format!("{count:.1e}"),
    }
}

/// A size in binary units: `11.2 MiB`.
pub fn bytes_text(bytes: f64) -> String {
    if bytes < 1e18 { bytesize::ByteSize(bytes as u64).to_string() } else { format!("{bytes:.1e} bytes") }
}

/// A time in the unit that suits it: `12 ms`, `3.1 s`, `4 minutes`.
pub fn duration_text(seconds: f64) -> String {
    const HOUR: f64 = 3600.0;
    const DAY: f64 = 24.0 * HOUR;
    const YEAR: f64 = 365.0 * DAY;
    match seconds {
        s if s < 1.0 => format!("{:.0} ms", s * 1e3),
        s if s < 120.0 => format!("{s:.1} s"),
        s if s < 2.0 * HOUR => format!("{:.0} minutes", s / 60.0),
        s if s < 2.0 * DAY => format!("{:.0} hours", s / HOUR),
        s if s < 2.0 * YEAR => format!("{:.0} days", s / DAY),
        s => format!("{} years", rough_count(s / YEAR)),
    }
}

/// A margin with its sign: `+6`, `0`, `-3`.
pub fn signed(margin: i32) -> String {
    if margin == 0 { "0".into() } else { format!("{margin:+}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_read_well() {
        assert_eq!([grouped(0), grouped(999), grouped(3_731_613)], ["0", "999", "3,731,613"]);
        assert_eq!([rough_count(2.88e9), rough_count(5.97e21)], ["2.9 billion", "6.0e21"]);
        assert_eq!([duration_text(0.012), duration_text(240.0)], ["12 ms", "4 minutes"]);
        assert_eq!(bytes_text(1536.0), "1.5 KiB");
    }
}
