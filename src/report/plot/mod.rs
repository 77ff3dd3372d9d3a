//! Plots. `plotters` lays a chart out on a [`canvas`], which gives the same picture as SVG and as PNG.

#[cfg(not(target_family = "wasm"))]
mod axis;
#[cfg(not(target_family = "wasm"))]
mod canvas;
#[cfg(not(target_family = "wasm"))]
mod chart;
#[cfg(not(target_family = "wasm"))]
mod export;
#[cfg(not(target_family = "wasm"))]
mod font;

/// How the vertical axis is divided.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scale {
    /// Evenly, from zero.
    Linear,
    /// By powers of ten. Zeros are left out.
    Logarithmic,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Kind {
    Bars,
    StackedBars,
    Histogram { bin_width: f64 },
    Scatter,
}

#[derive(Debug, Clone)]
struct Series {
    name: String,
    points: Vec<(f64, f64)>,
}

/// A plot of values that are not negative. A report draws it on both [`Scale`]s, as the files
/// `NAME-linear` and `NAME-log`. Series are blue, red, grey, green, orange, purple and light blue, in that order.
#[derive(Debug, Clone)]
pub struct Plot {
    kind: Kind,
    name: String,
    x_label: String,
    y_label: String,
    caption: String,
    series: Vec<Series>,
    /// 0 where the series share one panel.
    panel_columns: usize,
    scales: &'static [Scale],
}

impl Plot {
    /// Bars over whole numbers, the series side by side.
    pub fn bars(name: &str, x_label: &str, y_label: &str) -> Self {
        Self {
            kind: Kind::Bars,
            name: super::file_stem(name),
            x_label: x_label.into(),
            y_label: y_label.into(),
            caption: String::new(),
            series: Vec::new(),
            panel_columns: 0,
            scales: &[Scale::Linear, Scale::Logarithmic],
        }
    }

    /// Bars over whole numbers, one series on top of another. On the logarithmic scale, where
    /// lengths do not add, they stand side by side.
    pub fn stacked_bars(name: &str, x_label: &str, y_label: &str) -> Self {
        Self { kind: Kind::StackedBars, ..Self::bars(name, x_label, y_label) }
    }

    /// A histogram. Each point is a bin's left edge and its height.
    pub fn histogram(name: &str, x_label: &str, y_label: &str, bin_width: f64) -> Self {
        Self { kind: Kind::Histogram { bin_width }, ..Self::bars(name, x_label, y_label) }
    }

    /// A dot for each point. Dots that would all but coincide are drawn once, so millions stay light.
    pub fn scatter(name: &str, x_label: &str, y_label: &str) -> Self {
        Self { kind: Kind::Scatter, ..Self::bars(name, x_label, y_label) }
    }

    /// Adds a series of `(x, y)` points. Those that are not finite are left out, and so are negative ones, though a bar may have a negative `x`.
    #[must_use]
    pub fn series(mut self, name: &str, points: impl IntoIterator<Item = (f64, f64)>) -> Self {
        let drawable = |value: &f64| (0.0..1e300).contains(value);
        let has_bars = matches!(self.kind, Kind::Bars | Kind::StackedBars);
        let has_place = |x: f64| drawable(&if has_bars { x.abs() } else { x });
        let points = points.into_iter().filter(|(x, y)| has_place(*x) && drawable(y)).collect();
        self.series.push(Series { name: name.into(), points });
        self
    }

    /// Sets the words under the plot, which say how to read it.
    #[must_use]
    pub fn caption(self, caption: impl Into<String>) -> Self {
        Self { caption: caption.into(), ..self }
    }

    /// Gives each series a small panel of its own, in rows of 2 to 4. All panels have the same axes.
    #[must_use]
    pub fn in_panels(self, columns: usize) -> Self {
        Self { panel_columns: columns.clamp(2, 4), ..self }
    }

    /// Has a report draw the plot on the linear scale alone.
    #[must_use]
    pub fn linear_only(self) -> Self {
        Self { scales: &[Scale::Linear], ..self }
    }

    /// The plot as SVG, six inches wide. Its letters are outlines, so it needs no font, except for
    /// scripts that the built-in font lacks, such as Japanese.
    ///
    /// # Panics
    /// In WebAssembly. A published site leaves out the drawing code, and has its reports written beforehand.
    pub fn svg(&self, scale: Scale) -> String {
        #[cfg(target_family = "wasm")]
        panic!("a published site cannot draw a {scale:?} plot");
        #[cfg(not(target_family = "wasm"))]
        export::svg(&chart::draw(self, scale), &format!("{} against {}", self.y_label, self.x_label))
    }

    /// The plot as PNG, six inches wide at 300 dots an inch.
    ///
    /// # Panics
    /// In WebAssembly, like [`Plot::svg`].
    pub fn png(&self, scale: Scale) -> Vec<u8> {
        #[cfg(target_family = "wasm")]
        panic!("a published site cannot draw a {scale:?} plot");
        #[cfg(not(target_family = "wasm"))]
        export::png(&chart::draw(self, scale))
    }

    pub(super) fn translated(&self, say: &dyn Fn(&str) -> String) -> Self {
        let mut plot = self.clone();
        let names = plot.series.iter_mut().map(|series| &mut series.name);
        for words in names.chain([&mut plot.x_label, &mut plot.y_label, &mut plot.caption]) {
            *words = say(words);
        }
        plot
    }

    pub(super) fn scales(&self) -> &[Scale] {
        self.scales
    }

    pub(super) fn caption_text(&self) -> &str {
        &self.caption
    }

    pub(super) fn is_in_panels(&self) -> bool {
        self.panel_columns > 0 && self.series.len() > 1
    }

    pub(super) fn file_stem(&self, scale: Scale) -> String {
        format!("{}-{}", self.name, if scale == Scale::Linear { "linear" } else { "log" })
    }
}
