//! Line charts as SVG.

use plotters::coord::Shift;
use plotters::prelude::*;

const CHART_SIZE: (u32, u32) = (460, 330);
const FONT: &str = "sans-serif";
/// Okabe and Ito's colours, which colour-blind readers can tell apart.
const COLOURS: [RGBColor; 5] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
];

#[derive(Clone, Copy, Debug)]
pub enum Axis {
    /// Covers the points and zero.
    Linear(&'static str),
    /// From 0 to 1.
    Share(&'static str),
    /// Whole powers of ten. Points at zero are left out.
    Log(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Line,
    Dashes,
    Dots,
    /// The points are an outline, which is filled faintly.
    Area,
}

#[derive(Debug)]
pub struct Series {
    /// One without a name stays out of the legend.
    name: String,
    colour: usize,
    mark: Mark,
    points: Vec<(f64, f64)>,
}

impl Series {
    pub fn new(
        name: impl Into<String>,
        colour: usize,
        mark: Mark,
        points: impl IntoIterator<Item = (f64, f64)>,
    ) -> Series {
        Series { name: name.into(), colour, mark, points: points.into_iter().collect() }
    }
}

#[derive(Debug)]
pub struct Chart {
    pub title: &'static str,
    pub x: Axis,
    pub y: Axis,
    pub series: Vec<Series>,
}

/// The charts under one heading, two abreast. A lone chart is twice as wide.
pub fn svg(heading: &str, charts: &[Chart]) -> anyhow::Result<String> {
    let rows = charts.len().div_ceil(2);
    let size = (2 * CHART_SIZE.0, rows as u32 * CHART_SIZE.1 + 40);
    let mut text = String::new();
    {
        let page = SVGBackend::with_string(&mut text, size).into_drawing_area();
        page.fill(&WHITE)?;
        let areas = page
            .margin(10, 0, 0, 0)
            .titled(heading, (FONT, 22))?
            .split_evenly((rows, charts.len().min(2)));
        charts.iter().zip(&areas).try_for_each(|(chart, area)| chart.draw(area))?;
        page.present()?;
    }
    Ok(text)
}

impl Chart {
    fn draw(&self, area: &DrawingArea<SVGBackend<'_>, Shift>) -> anyhow::Result<()> {
        let placed = |series: &Series| -> Vec<(f64, f64)> {
            let points = series.points.iter().map(|(x, y)| (self.x.place(*x), self.y.place(*y)));
            points.filter(|(x, y)| x.is_finite() && y.is_finite()).collect()
        };
        let (xs, ys): (Vec<f64>, Vec<f64>) = self.series.iter().flat_map(placed).unzip();
        let (x_range, y_range) = (self.x.range(&xs), self.y.range(&ys));
        let mut chart = ChartBuilder::on(area)
            .caption(self.title, (FONT, 18))
            .margin(12)
            .margin_right(28)
            .x_label_area_size(40)
            .y_label_area_size(62)
            .build_cartesian_2d(x_range.clone(), y_range.clone())?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(BLACK.mix(0.1))
            .label_style((FONT, 15))
            .x_desc(self.x.name())
            .y_desc(self.y.name())
            .x_labels(self.x.labels(&x_range))
            .y_labels(self.y.labels(&y_range))
            .x_label_formatter(&|x| self.x.label(*x))
            .y_label_formatter(&|y| self.y.label(*y))
            .draw()?;
        for series in &self.series {
            let (colour, points) = (COLOURS[series.colour % COLOURS.len()], placed(series));
            let (pen, dashed) = (colour.stroke_width(2), series.mark == Mark::Dashes);
            let drawn = match series.mark {
                Mark::Line => chart.draw_series(LineSeries::new(points, pen))?,
                Mark::Dashes => chart.draw_series(DashedLineSeries::new(points, 6, 5, pen))?,
                Mark::Area => chart.draw_series([Polygon::new(points, colour.mix(0.15))])?,
                Mark::Dots => chart.draw_series(
                    points.into_iter().map(|at| Circle::new(at, 4, colour.filled())),
                )?,
            };
            if !series.name.is_empty() {
                let length = if dashed { 8 } else { 18 };
                drawn
                    .label(&series.name)
                    .legend(move |(x, y)| PathElement::new([(x, y), (x + length, y)], pen));
            }
        }
        if self.series.iter().any(|series| !series.name.is_empty()) {
            let falls = matches!(self.y, Axis::Log(_));
            let corner = if falls {
                SeriesLabelPosition::LowerLeft
            } else {
                SeriesLabelPosition::LowerRight
            };
            chart
                .configure_series_labels()
                .position(corner)
                .label_font((FONT, 15))
                .background_style(WHITE.mix(0.8))
                .draw()?;
        }
        Ok(())
    }
}

impl Axis {
    fn name(self) -> &'static str {
        let (Axis::Linear(name) | Axis::Share(name) | Axis::Log(name)) = self;
        name
    }

    fn place(self, value: f64) -> f64 {
        if matches!(self, Axis::Log(_)) { value.log10() } else { value }
    }

    fn range(self, places: &[f64]) -> std::ops::Range<f64> {
        let low = places.iter().copied().fold(0.0, f64::min);
        let high = places.iter().copied().fold(0.0, f64::max);
        match self {
            Axis::Share(_) => 0.0..1.0,
            Axis::Log(_) => low.floor()..high.ceil().max(low.floor() + 1.0),
            Axis::Linear(_) => low * 1.05..(high * 1.05).max(1.0),
        }
    }

    fn labels(self, range: &std::ops::Range<f64>) -> usize {
        if matches!(self, Axis::Log(_)) { (range.end - range.start) as usize + 1 } else { 7 }
    }

    fn label(self, place: f64) -> String {
        let value = if matches!(self, Axis::Log(_)) { 10f64.powf(place) } else { place };
        // Single precision hides the last digits that stepping along the axis leaves behind.
        (value as f32 + 0.0).to_string()
    }
}
