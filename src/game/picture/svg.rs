//! Draws a picture as SVG. The web page shows this very drawing, so there is one renderer.
//!
//! Colours are plain attributes, which need no style sheet and leak none into a notebook; the
//! page restyles them by class. One cell is 100 units.

use super::piece::Shape;
use super::{Form, Ink, Line, Picture, Piece, Point, Spot};
use crate::game::Text;

const UNIT: f32 = 100.0;
const MARGIN: f32 = 8.0;
/// The size on screen, where nothing else sets it.
const PIXELS_PER_UNIT: f32 = 0.64;
const GOLD: &str = "#f5c542";
const DARK: &str = "#2b2a28";
const RULED: &str = "#9c8d70";
const HEXAGON: &str = "M0 -55L47.6 -27.5V27.5L0 55L-47.6 27.5V-27.5Z";
const BLUE_RIM: &str = r##"<circle r="36" fill="none" stroke="#fff" stroke-width="5"/>"##;

pub(super) fn draw(picture: &Picture) -> String {
    let [width, height] = [picture.width, picture.height].map(|side| side * UNIT + 2.0 * MARGIN);
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" class="picture" viewBox="-{MARGIN} -{MARGIN} {width:.0} {height:.0}" width="{:.0}" height="{:.0}" font-family="system-ui, sans-serif" font-weight="600" text-anchor="middle" stroke-linecap="round" stroke-linejoin="round">"#,
        width * PIXELS_PER_UNIT,
        height * PIXELS_PER_UNIT
    );
    let edges = picture.places.iter().filter(|spot| matches!(spot.form, Form::Edge { .. })).count();
    let edge_width = (60.0 / (edges as f32).sqrt()).clamp(5.0, 11.0);
    svg.extend(picture.lines.iter().map(board_line));
    svg.extend(picture.places.iter().map(|spot| place(spot, edge_width)));
    // A large board is shown at a small scale.
    let label_size = (2.4 * picture.width.max(picture.height)).clamp(17.0, 28.0);
    for label in &picture.labels {
        svg += &moved("label", label.at, &text(&label.text, label_size, "#857d70"));
    }
    for (number, spot) in picture.places.iter().enumerate().filter(|(_, spot)| !spot.pieces.is_empty()) {
        let [x, y] = units(spot.at);
        svg += &format!(
            r#"<g class="stack" data-place="{number}" transform="translate({x:.1} {y:.1})">{}</g>"#,
            stack(spot)
        );
    }
    svg + "</svg>"
}

fn units(point: Point) -> Point {
    point.map(|length| length * UNIT)
}

fn moved(class: &str, at: Point, content: &str) -> String {
    let [x, y] = units(at);
    format!(r#"<g class="{class}" transform="translate({x:.1} {y:.1})">{content}</g>"#)
}

fn square(side: f32, corner: f32, attributes: &str) -> String {
    format!(
        r#"<rect x="{0:.1}" y="{0:.1}" width="{side:.1}" height="{side:.1}" rx="{corner:.1}" {attributes}/>"#,
        -side / 2.0
    )
}

fn text(words: &str, size: f32, fill: &str) -> String {
    let escaped: String = words.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let printable = escaped.replace(char::is_control, " ");
    format!(r#"<text y="{:.1}" font-size="{size:.1}" fill="{fill}">{printable}</text>"#, size * 0.36)
}

/// An ink's name, its colour, and a darker one for outlines.
fn palette(ink: Ink) -> [&'static str; 3] {
    match ink {
        Ink::Red => ["red", "#dd5340", "#a33324"],
        Ink::Blue => ["blue", "#3478d4", "#1f4f94"],
        Ink::Green => ["green", "#2c9a62", "#1b6640"],
        Ink::Plain => ["plain", "#fbf6ea", "#9c8d70"],
    }
}

fn place(spot: &Spot, edge_width: f32) -> String {
    let lit = if spot.lit { " lit" } else { "" };
    let fill = |usual| format!(r#"fill="{}""#, if spot.lit { GOLD } else { usual });
    let (class, shape) = match spot.form {
        Form::Cell => ("cell", square(95.0, 9.0, &fill("#e9dcc3"))),
        Form::Hexagon => ("hexagon", format!(r#"<path d="{HEXAGON}" {}/>"#, fill("#e9dcc3"))),
        Form::Point => {
            ("point", format!(r#"<circle r="{}" {}/>"#, if spot.lit { 48 } else { 13 }, fill(RULED)))
        }
        Form::Hole => ("hole", square(95.0, 9.0, &fill("#e9dcc3")) + r##"<circle r="39" fill="#faf7f0"/>"##),
        Form::Slot { side } => ("slot", square(side * 95.0, side * 22.0, &fill("#f1ece1"))),
        Form::Vertex => (
            "vertex",
            format!(r#"<circle r="24" {} stroke="{DARK}" stroke-width="3"/>"#, fill("#ffffff"))
                + &text(&spot.name, 25.0, DARK),
        ),
        Form::Area { .. } => return String::new(),
        Form::Edge { from, to, ink } => {
            return edge("edge", units(from), units(to), ink, spot.lit, edge_width);
        }
    };
    moved(&format!("{class}{lit}"), spot.at, &shape)
}

fn board_line(line: &Line) -> String {
    let (from, to) = (units(line.from), units(line.to));
    match line.ink {
        Some(_) => edge("border", from, to, line.ink, false, 11.0),
        None => segment("ruled", from, to, RULED, 5.0, ""),
    }
}

fn segment(class: &str, [x1, y1]: Point, [x2, y2]: Point, colour: &str, width: f32, more: &str) -> String {
    format!(
        r#"<path class="{class}" d="M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}" stroke="{colour}" stroke-width="{width:.1}"{more}/>"#
    )
}

/// Red is solid, blue is a double line and green is dotted, for those who cannot tell the hues apart.
fn edge(class: &str, from: Point, to: Point, ink: Option<Ink>, lit: bool, width: f32) -> String {
    let line =
        |class: &str, colour: &str, width: f32, more: &str| segment(class, from, to, colour, width, more);
    let Some(ink) = ink else { return line("edge bare", "#cfc7b8", width * 0.4, "") };
    let [name, colour, _] = palette(ink);
    let glow = if lit { line("glow", GOLD, width + 16.0, "") } else { String::new() };
    let dots = format!(r#" stroke-dasharray="0 {:.1}""#, width * 1.3);
    let pattern = match ink {
        Ink::Blue => line("core", "#ffffff", width * 0.26, ""),
        Ink::Green => line("core", "#ffffff", width * 0.55, &dots),
        Ink::Red | Ink::Plain => String::new(),
    };
    let stroke = line("stroke", colour, width, "");
    format!(r#"<g class="{class} {name}{}">{glow}{stroke}{pattern}</g>"#, if lit { " lit" } else { "" })
}

/// The pieces of a place, from the bottom up, and a hidden row of small copies of the covered ones.
fn stack(spot: &Spot) -> String {
    let scale = if let Form::Slot { side } = spot.form { side } else { 1.0 };
    let mut svg: String = spot.pieces.iter().map(|one| piece(one, scale * one.size)).collect();
    let covered = spot.pieces.iter().rev().skip(1);
    let step = scale * (0.9 / covered.len() as f32).min(0.3);
    let copy = |(place, one): (usize, &Piece)| {
        let at = [step * (place as f32 + 0.5) - 0.45 * scale, 0.46 * scale - step / 2.0];
        moved("copy", at, &piece(one, step * (0.8 + 0.3 * one.size)))
    };
    if covered.len() > 0 {
        svg += &format!(
            r#"<g class="covered" display="none">{}</g>"#,
            covered.enumerate().map(copy).collect::<String>()
        );
    }
    if let Some(top) = spot.pieces.last().filter(|top| top.count > 1) {
        let badge =
            format!(r#"<circle r="13" fill="{DARK}"/>"#) + &text(&top.count.to_string(), 17.0, "#fff");
        svg += &moved("count", [0.34 * scale, 0.34 * scale], &badge);
    }
    svg
}

/// A piece is drawn 100 units wide and then scaled.
fn piece(piece: &Piece, scale: f32) -> String {
    let [name, colour, outline] = palette(piece.ink);
    let solid = format!(r#"fill="{colour}" stroke="{outline}" stroke-width="{:.1}""#, 3.0 / scale.max(0.1));
    let stroked = format!(r#"fill="none" stroke="{colour}" stroke-width="16""#);
    let mut body = match piece.shape {
        Shape::Disc => format!(r#"<circle r="48" {solid}/>"#),
        Shape::Tile => square(96.0, 14.0, &solid),
        Shape::Wedge => format!(r#"<path d="M0 -52L40 -36L48 48H-48L-40 -36Z" {solid}/>"#),
        Shape::Cross => format!(r#"<path d="M-30 -30L30 30M30 -30L-30 30" {stroked}/>"#),
        Shape::Ring => format!(r#"<circle r="33" {stroked}/>"#),
        Shape::Pin => format!(
            r##"<path d="M0 -62C17 -62 17 -42 10 -28C6 -16 25 0 25 24C25 40 19 52 15 60H-15C-19 52 -25 40 -25 24C-25 0 -6 -16 -10 -28C-17 -42 -17 -62 0 -62Z" {solid}/><path d="M-8 -28H8M-9 -18H9" stroke="#dd5340" stroke-width="4"/>"##
        ),
    };
    let writing = if piece.ink == Ink::Plain { DARK } else { "#fff" };
    for [right, forward] in piece.steps.iter().map(|step| step.map(f32::from)) {
        let [x, y] = [right * (33.0 - 3.0 * forward), 3.0 - forward * (37.0 - 5.0 * right.abs())];
        body += &format!(r#"<circle cx="{x}" cy="{}" r="4" fill="{writing}"/>"#, y - 2.0);
    }
    if piece.turned {
        body = format!(r#"<g transform="rotate(180)">{body}</g>"#);
    }
    // These shapes do not tell their owner by themselves.
    let plain = matches!(piece.shape, Shape::Disc | Shape::Tile) && piece.steps.is_empty();
    body += &match &piece.label {
        Some(label) if plain && piece.ink == Ink::Blue => BLUE_RIM.to_owned() + &piece_label(label, writing),
        Some(label) => piece_label(label, writing),
        None if plain => emblem(piece.ink).to_owned(),
        None => String::new(),
    };
    format!(r#"<g class="piece {name}" transform="scale({scale:.3})">{body}</g>"#)
}

fn emblem(ink: Ink) -> &'static str {
    match ink {
        Ink::Red => {
            r##"<path class="emblem" d="M-15 -15L15 15M15 -15L-15 15" stroke="#fff" stroke-width="8"/>"##
        }
        Ink::Blue => r##"<circle class="emblem" r="19" fill="none" stroke="#fff" stroke-width="8"/>"##,
        Ink::Green => r##"<path class="emblem" d="M0 -20L19 14H-19Z" fill="#fff"/>"##,
        Ink::Plain => "",
    }
}

/// The type size at which words fill a piece. Latin letters are about two thirds as wide as others.
fn fitting_size(words: &str) -> f32 {
    84.0 / words.chars().map(|letter| if letter.is_ascii() { 0.68 } else { 1.0 }).sum::<f32>().max(1.0)
}

fn piece_label(label: &Text, fill: &str) -> String {
    let fitted = |words: &str| text(words, fitting_size(words).min(46.0), fill);
    match &label.ja {
        Some(japanese) => {
            format!(
                r#"<g class="en">{}</g><g class="ja" display="none">{}</g>"#,
                fitted(&label.en),
                fitted(japanese)
            )
        }
        None => fitted(&label.en),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_lie_under_places_and_take_no_number() {
        let mut picture = Picture::new(2.0, 1.0);
        picture.point([0.5, 0.5], "a1");
        let second = picture.hexagon([1.5, 0.5], "b1");
        picture.line([0.5, 0.5], [1.5, 0.5], None);
        picture.line([0.0, 0.0], [2.0, 0.0], Some(Ink::Red));
        picture.put(second, Piece::disc(Ink::Blue));
        let svg = picture.svg();
        let parts = ["ruled", "border red", "point", "hexagon", r#"stack" data-place="1"#];
        assert!(parts.map(|part| svg.find(&format!(r#"class="{part}""#)).expect(part)).is_sorted());
    }
}
