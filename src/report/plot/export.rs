//! A canvas as SVG and as PNG.

use tiny_skia::{Color, FillRule, Paint, Path, PathBuilder, PathSegment, Pixmap, Point, Transform};

use super::canvas::{Canvas, Shape};
use super::font;
use crate::report::escaped;

const DOTS_PER_INCH: f64 = 300.0;

pub(super) fn svg(canvas: &Canvas, description: &str) -> String {
    let (width, height) = canvas.size;
    let points = |dots: u32| f64::from(dots) * 72.0 / DOTS_PER_INCH;
    let mut text = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}pt\" height=\"{}pt\" viewBox=\"0 0 {width} {height}\" \
         role=\"img\" aria-label=\"{}\">\n<rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n",
        points(width),
        points(height),
        escaped(description)
    );
    for (shape, (red, green, blue)) in &canvas.shapes {
        let colour = format!("#{red:02x}{green:02x}{blue:02x}");
        match shape {
            Shape::Area(path) => text += &format!("<path fill=\"{colour}\" d=\"{}\"/>\n", path_data(path)),
            Shape::Text { words, size, placed, .. } if !font::covers(words) => {
                let Transform { sx, ky, kx, sy, tx, ty } = placed;
                text += &format!(
                    "<text transform=\"matrix({sx:.3} {ky:.3} {kx:.3} {sy:.3} {tx:.1} {ty:.1})\" font-size=\"{size}\" \
                     font-family=\"sans-serif\" fill=\"{colour}\">{}</text>\n",
                    escaped(words)
                );
            }
            Shape::Text { outline: path, words, .. } => {
                let words = escaped(words);
                text +=
                    &format!("<path aria-label=\"{words}\" fill=\"{colour}\" d=\"{}\"/>\n", path_data(path));
            }
            // A short stroke with round ends is a dot in a few bytes. Viewers slow down on very long paths.
            Shape::Dots { centres, radius } => {
                for some in centres.chunks(200) {
                    let dots: String = some.iter().map(|(x, y)| format!("M{x} {y}h.1")).collect();
                    text += &format!(
                        "<path stroke=\"{colour}\" stroke-width=\"{}\" stroke-linecap=\"round\" d=\"{dots}\"/>\n",
                        2 * radius
                    );
                }
            }
        }
    }
    text + "</svg>\n"
}

fn path_data(path: &Path) -> String {
    let command = |letter: char, points: &[Point]| {
        let tenths = |value: f32| (value * 10.0).round() / 10.0;
        let pairs: Vec<String> =
            points.iter().map(|at| format!("{} {}", tenths(at.x), tenths(at.y))).collect();
        format!("{letter}{}", pairs.join(" "))
    };
    let segment = |segment| match segment {
        PathSegment::MoveTo(to) => command('M', &[to]),
        PathSegment::LineTo(to) => command('L', &[to]),
        PathSegment::QuadTo(control, to) => command('Q', &[control, to]),
        PathSegment::CubicTo(first, second, to) => command('C', &[first, second, to]),
        PathSegment::Close => command('Z', &[]),
    };
    path.segments().map(segment).collect()
}

pub(super) fn png(canvas: &Canvas) -> Vec<u8> {
    let mut pixels = Pixmap::new(canvas.size.0, canvas.size.1).expect("a canvas has an area");
    pixels.fill(Color::WHITE);
    for (shape, (red, green, blue)) in &canvas.shapes {
        let mut paint = Paint::default();
        paint.set_color_rgba8(*red, *green, *blue, u8::MAX);
        let mut fill =
            |path: &Path| pixels.fill_path(path, &paint, FillRule::Winding, Transform::identity(), None);
        match shape {
            Shape::Area(path) | Shape::Text { outline: path, .. } => fill(path),
            Shape::Dots { centres, radius } => centres
                .iter()
                .filter_map(|&(x, y)| PathBuilder::from_circle(x as f32, y as f32, *radius as f32))
                .for_each(|dot| fill(&dot)),
        }
    }
    encode(&pixels).expect("memory takes any write")
}

fn encode(pixels: &Pixmap) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, pixels.width(), pixels.height());
    let per_metre = (DOTS_PER_INCH / 0.0254).round() as u32;
    encoder.set_pixel_dims(Some(png::PixelDimensions {
        xppu: per_metre,
        yppu: per_metre,
        unit: png::Unit::Meter,
    }));
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels.data())?;
    writer.finish()?;
    Ok(bytes)
}
