//! A `plotters` backend that records filled shapes. Its own backends leave SVG text to the
//! reader's fonts, and set PNG text on whole pixels.

use std::convert::Infallible;

use plotters_backend::text_anchor::{HPos, VPos};
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
    FontTransform,
};
use tiny_skia::{Path, PathBuilder, Rect, Transform};

use super::font;

pub(super) type Colour = (u8, u8, u8);

pub(super) enum Shape {
    Area(Path),
    Text { outline: Path, words: String, size: f32, placed: Transform },
    Dots { centres: Vec<BackendCoord>, radius: u32 },
}

/// A picture in units of 1/300 inch, from the top left.
pub(super) struct Canvas {
    pub(super) size: (u32, u32),
    pub(super) shapes: Vec<(Shape, Colour)>,
}

type Drawn<T = ()> = Result<T, DrawingErrorKind<Infallible>>;

impl Canvas {
    /// Fills the rectangle between two corners, grown by `margin` all round.
    fn fill(&mut self, one: BackendCoord, other: BackendCoord, margin: f32, colour: BackendColor) -> Drawn {
        let rectangle = Rect::from_ltrb(
            one.0.min(other.0) as f32 - margin,
            one.1.min(other.1) as f32 - margin,
            one.0.max(other.0) as f32 + margin,
            one.1.max(other.1) as f32 + margin,
        );
        if let Some(rectangle) =
            rectangle.filter(|area| area.width() * area.height() * colour.alpha as f32 > 0.0)
        {
            self.shapes.push((Shape::Area(PathBuilder::from_rect(rectangle)), colour.rgb));
        }
        Ok(())
    }
}

impl DrawingBackend for &mut Canvas {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        self.size
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, point: BackendCoord, colour: BackendColor) -> Drawn {
        self.fill(point, point, 0.5, colour)
    }

    /// Our charts have level and upright lines only.
    fn draw_line<S: BackendStyle>(&mut self, from: BackendCoord, to: BackendCoord, style: &S) -> Drawn {
        self.fill(from, to, style.stroke_width() as f32 / 2.0, style.color())
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Drawn {
        let corners: Vec<_> = path.into_iter().collect();
        corners.windows(2).try_for_each(|ends| self.draw_line(ends[0], ends[1], style))
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        one: BackendCoord,
        other: BackendCoord,
        style: &S,
        _: bool,
    ) -> Drawn {
        self.fill(one, other, 0.0, style.color())
    }

    fn draw_circle<S: BackendStyle>(
        &mut self,
        centre: BackendCoord,
        radius: u32,
        style: &S,
        _: bool,
    ) -> Drawn {
        let colour = style.color().rgb;
        match self.shapes.last_mut() {
            Some((Shape::Dots { centres, radius: known }, last)) if (*known, *last) == (radius, colour) => {
                centres.push(centre);
            }
            _ => self.shapes.push((Shape::Dots { centres: vec![centre], radius }, colour)),
        }
        Ok(())
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, (x, y): BackendCoord) -> Drawn {
        let size = style.size() as f32;
        let back = match style.anchor().h_pos {
            HPos::Left => 0.0,
            HPos::Center => 0.5,
            HPos::Right => 1.0,
        };
        let down = match style.anchor().v_pos {
            VPos::Top => 1.0,
            VPos::Center => 0.5,
            VPos::Bottom => 0.0,
        };
        let degrees = match style.transform() {
            FontTransform::None => 0.0,
            FontTransform::Rotate90 => 90.0,
            FontTransform::Rotate180 => 180.0,
            FontTransform::Rotate270 => 270.0,
        };
        let placed =
            Transform::from_translate(-back * font::width(text, size), down * font::CAPITAL_HEIGHT * size)
                .post_rotate(degrees)
                .post_translate(x as f32, y as f32);
        if let Some(outline) = font::outline(text, size).and_then(|outline| outline.transform(placed)) {
            self.shapes
                .push((Shape::Text { outline, words: text.to_owned(), size, placed }, style.color().rgb));
        }
        Ok(())
    }

    fn estimate_text_size<S: BackendTextStyle>(&self, text: &str, style: &S) -> Drawn<(u32, u32)> {
        Ok((font::width(text, style.size() as f32) as u32, style.size() as u32))
    }
}
