//! Text as outlines, from the font that the program carries.

use std::sync::LazyLock;

use tiny_skia::{Path, PathBuilder, Transform};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

static FACE: LazyLock<Face<'static>> =
    LazyLock::new(|| Face::parse(dejavu::sans::regular(), 0).expect("the embedded font is sound"));

/// The height of a capital letter or a digit, as a share of the font's size.
pub(super) const CAPITAL_HEIGHT: f32 = 0.73;

fn glyphs(text: &str) -> impl Iterator<Item = (GlyphId, f32)> {
    // What the font lacks is mostly East Asian, and so an em wide.
    let advance = |glyph: Option<GlyphId>| {
        glyph.map_or(Some(FACE.units_per_em()), |glyph| FACE.glyph_hor_advance(glyph))
    };
    let glyphs = text.chars().map(|character| FACE.glyph_index(character));
    glyphs.map(move |glyph| (glyph.unwrap_or_default(), f32::from(advance(glyph).unwrap_or(0))))
}

pub(super) fn covers(text: &str) -> bool {
    text.chars().all(|character| FACE.glyph_index(character).is_some())
}

pub(super) fn width(text: &str, size: f32) -> f32 {
    glyphs(text).map(|(_, advance)| advance).sum::<f32>() * size / f32::from(FACE.units_per_em())
}

/// The text's outline, with the left end of its baseline at the origin. Blank text has none.
pub(super) fn outline(text: &str, size: f32) -> Option<Path> {
    let mut pen = Pen { path: PathBuilder::new(), left: 0.0 };
    for (glyph, advance) in glyphs(text) {
        FACE.outline_glyph(glyph, &mut pen);
        pen.left += advance;
    }
    let scale = size / f32::from(FACE.units_per_em());
    pen.path.finish()?.transform(Transform::from_scale(scale, -scale))
}

struct Pen {
    path: PathBuilder,
    left: f32,
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.left + x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.left + x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.left + x1, y1, self.left + x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.cubic_to(self.left + x1, y1, self.left + x2, y2, self.left + x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
