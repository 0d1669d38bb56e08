//! The timings as a dot plot, one line per case.

use crate::timing::Row;
use plotters::prelude::*;
use std::error::Error;

/// Okabe and Ito's colours, which readers with any kind of colour vision can tell apart.
const COLOURS: [RGBColor; 5] =
    [RGBColor(0, 114, 178), RGBColor(86, 180, 233), RGBColor(0, 0, 0), RGBColor(230, 159, 0), RGBColor(213, 94, 0)];

pub fn draw(rows: &[Row], file: &str) -> Result<(), Box<dyn Error>> {
    let canvas = SVGBackend::new(file, (820, 340)).into_drawing_area();
    canvas.fill(&WHITE)?;
    let mut rows: Vec<_> = rows.iter().collect();
    rows.sort_by(|left, right| right.results[0].mean.total_cmp(&left.results[0].mean));
    let mut chart = ChartBuilder::on(&canvas)
        .caption("Mean time per query (further left is faster)", ("sans-serif", 20))
        .margin(14)
        .x_label_area_size(26)
        .y_label_area_size(70)
        .build_cartesian_2d((5e-9..2.0).log_scale(), (0..rows.len() - 1).into_segmented())?;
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
    for (result, colour) in rows[0].results.iter().zip(COLOURS) {
        let dots = rows
            .iter()
            .enumerate()
            .filter_map(|(line, row)| Some((row.of(result.name)?.mean, SegmentValue::CenterOf(line))));
        let series = chart.draw_series(dots.map(|dot| Circle::new(dot, 6, colour.mix(0.85).filled())))?;
        series.label(result.name).legend(move |(x, y)| Circle::new((x + 10, y), 5, colour.filled()));
    }
    chart
        .configure_series_labels()
        .position(SeriesLabelPosition::LowerLeft)
        .background_style(WHITE)
        .label_font(("sans-serif", 15))
        .draw()?;
    Ok(canvas.present()?)
}
