//! The charts of the performance page.

use crate::contender::{BASELINE, GUIDED};
use crate::effort::{Curve, EFFORTS};
use crate::timing::Row;
use plotters::prelude::*;
use std::error::Error;
use std::path::Path;

/// Okabe and Ito's colours, which readers with any kind of colour vision can tell apart.
const COLOURS: [RGBColor; 3] = [RGBColor(0, 114, 178), RGBColor(230, 159, 0), RGBColor(0, 0, 0)];

/// The timings as a dot plot, one line per case.
pub fn times(rows: &[Row], file: &Path) -> Result<(), Box<dyn Error>> {
    let canvas = SVGBackend::new(file, (820, 340)).into_drawing_area();
    canvas.fill(&WHITE)?;
    let mut rows: Vec<_> = rows.iter().collect();
    rows.sort_by(|left, right| right.results[0].mean.total_cmp(&left.results[0].mean));
    let mut chart = ChartBuilder::on(&canvas)
        .caption("Mean time per query (further left is faster)", ("sans-serif", 20))
        .margin(14)
        .x_label_area_size(26)
        .y_label_area_size(90)
        .build_cartesian_2d((2e-6..0.5).log_scale(), (0..rows.len() - 1).into_segmented())?;
    chart
        .configure_mesh()
        .disable_y_mesh()
        .light_line_style(TRANSPARENT)
        .label_style(("sans-serif", 15))
        .x_label_formatter(&|&seconds| format!("{:.0?}", std::time::Duration::from_secs_f64(seconds)))
        .y_label_formatter(&|row| match row {
            SegmentValue::CenterOf(row) => rows.get(*row).map(|row| row.case.name.clone()).unwrap_or_default(),
            _ => String::new(),
        })
        .draw()?;
    for (name, colour) in [(GUIDED, COLOURS[0]), (BASELINE, COLOURS[2])] {
        let dots =
            rows.iter().enumerate().filter_map(|(line, row)| Some((row.of(name)?.mean, SegmentValue::CenterOf(line))));
        let series = chart.draw_series(dots.map(|dot| Circle::new(dot, 6, colour.mix(0.85).filled())))?;
        series.label(name).legend(move |(x, y)| Circle::new((x + 10, y), 5, colour.filled()));
    }
    chart
        .configure_series_labels()
        .position(SeriesLabelPosition::UpperRight)
        .background_style(WHITE)
        .label_font(("sans-serif", 15))
        .draw()?;
    Ok(canvas.present()?)
}

/// Cost against effort, one line per group of cases.
pub fn costs(curves: &[Curve], file: &Path) -> Result<(), Box<dyn Error>> {
    let canvas = SVGBackend::new(file, (820, 380)).into_drawing_area();
    canvas.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&canvas)
        .caption("Cost of the best plan, against a known one (lower is better)", ("sans-serif", 20))
        .margin(14)
        .margin_right(30)
        .x_label_area_size(44)
        .y_label_area_size(44)
        .build_cartesian_2d(0..EFFORTS.len() - 1, 0.7..1.3)?;
    chart
        .configure_mesh()
        .light_line_style(TRANSPARENT)
        .label_style(("sans-serif", 15))
        .x_desc("effort, in expansions")
        .x_label_formatter(&|&position| EFFORTS[position].to_string())
        .draw()?;
    for (curve, colour) in curves.iter().zip(COLOURS) {
        let points = || curve.costs.iter().copied().enumerate();
        chart.draw_series([PathElement::new(points().collect::<Vec<_>>(), colour.stroke_width(2))])?;
        let series = chart.draw_series(points().map(|point| Circle::new(point, 4, colour.filled())))?;
        series.label(curve.name).legend(move |(x, y)| Circle::new((x + 10, y), 5, colour.filled()));
    }
    let mut legend = chart.configure_series_labels();
    legend.position(SeriesLabelPosition::UpperRight).background_style(WHITE).label_font(("sans-serif", 15)).draw()?;
    Ok(canvas.present()?)
}
