//! The summary: a row for each kernel and launch shape, the costliest first.

use std::collections::BTreeMap;

use super::sample::Sample;
use crate::launch::format_size;

const HEADINGS: [&str; 8] = [
    "launches",
    "total ms",
    "mean ms",
    "grid",
    "block",
    "shared bytes",
    "module",
    "kernel",
];

pub fn render(samples: &[Sample]) -> String {
    let mut totals = BTreeMap::new();
    for sample in samples {
        // Outlining gives the kernels of one function the same name, each in its own module.
        let key = (
            sample.kernel.module,
            &sample.kernel.metadata.name,
            sample.shape,
        );
        let (launches, total_ms) = totals.entry(key).or_insert((0_u64, 0.0_f64));
        *launches += 1;
        *total_ms += sample.duration_us / 1e3;
    }
    let mut totals = Vec::from_iter(totals);
    totals.sort_by(|(_, (_, a_ms)), (_, (_, b_ms))| b_ms.total_cmp(a_ms));

    let mut rows = vec![HEADINGS.map(String::from)];
    for ((module, name, shape), (launches, total_ms)) in totals {
        rows.push([
            launches.to_string(),
            format!("{total_ms:.3}"),
            format!("{:.3}", total_ms / launches as f64),
            format_size(shape.grid),
            format_size(shape.block),
            shape.shared_bytes.to_string(),
            module.to_string(),
            name.escape_debug().to_string(),
        ]);
    }
    align(&rows)
}

/// The name is last and unpadded, so that a long one does not widen every row.
fn align(rows: &[[String; HEADINGS.len()]]) -> String {
    let mut widths = [0; HEADINGS.len()];
    for row in rows {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = cell.len().max(*width);
        }
    }
    let mut text = String::new();
    for [figures @ .., name] in rows {
        for (figure, width) in figures.iter().zip(&widths) {
            text += &format!("{figure:>width$}  ");
        }
        text += &format!("{name}\n");
    }
    text
}
