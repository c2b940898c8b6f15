//! The tables of resources and of arguments.

use mlir_hsaco_core::{Argument, KernelReport, Report};
use std::{array, collections::HashMap};

const HEADINGS: [&str; 11] = [
    "kernel",
    "VGPRs",
    "AGPRs",
    "SGPRs",
    "spills",
    "LDS",
    "scratch",
    "kernarg",
    "group",
    "code",
    "occupancy",
];

/// One very long name should not push every other row out of sight.
const MAX_COLUMN_WIDTH: usize = 60;

type Row = [String; HEADINGS.len()];

/// A title that starts with `file`, and a row for each kernel.
pub fn render(report: &Report, file: &str) -> String {
    let mut text = title(report, file);
    if !report.kernels.is_empty() {
        let mut rows = vec![HEADINGS.map(String::from)];
        rows.extend(report.kernels.iter().map(row));
        text += &align(&rows);
    }
    text
}

/// Two titles, and a row for each kernel of either. A figure that differs reads `FIRST -> SECOND`.
pub fn render_pair(pair: [(&Report, &str); 2]) -> String {
    let [(first, _), (second, _)] = pair;
    let [mut firsts, mut seconds] = [first, second].map(|report| {
        let rows = report.kernels.iter().map(|it| (&it.name, row(it)));
        rows.collect::<HashMap<_, _>>()
    });
    let mut rows = vec![HEADINGS.map(String::from)];
    for KernelReport { name, .. } in first.kernels.iter().chain(&second.kernels) {
        let sides = [firsts.remove(name), seconds.remove(name)];
        let Some(either) = sides.iter().flatten().next() else {
            continue;
        };
        rows.push(array::from_fn(|column| {
            let [one, other] = sides
                .each_ref()
                .map(|it| it.as_ref().map_or("none", |row| &row[column]));
            if column == 0 || one == other {
                either[column].clone()
            } else {
                format!("{one} -> {other}")
            }
        }));
    }
    pair.map(|(report, file)| title(report, file)).concat() + &align(&rows)
}

pub fn render_arguments(report: &Report) -> String {
    let mut text = String::new();
    for kernel in &report.kernels {
        let kinds = kernel.arguments.iter().map(|it| it.kind.len());
        let width = kinds.fold("kind".len(), usize::max).min(MAX_COLUMN_WIDTH);
        text += &format!("arguments of {}:\n", kernel.name.escape_debug());
        text += &format!("  offset  size  {:width$}  name\n", "kind");
        for Argument {
            offset,
            size,
            kind,
            name,
            ..
        } in &kernel.arguments
        {
            let kind = kind.escape_debug().to_string();
            let name = name.as_deref().unwrap_or_default().escape_debug();
            text += format!("  {offset:6}  {size:4}  {kind:width$}  {name}").trim_end();
            text += "\n";
        }
    }
    text
}

fn title(report: &Report, file: &str) -> String {
    let mut target = report.chip.clone();
    if let Some(module) = &report.module {
        target = format!("@{} for {target}", module.escape_debug());
    }
    if let Some(kernel) = report.kernels.first() {
        target += &format!(", wave{}", kernel.wave_size);
    }
    let kernels = match report.kernels.len() {
        1 => "1 kernel".into(),
        count => format!("{count} kernels"),
    };
    format!("{file}: {target}, {} bytes, {kernels}\n", report.bytes)
}

fn row(kernel: &KernelReport) -> Row {
    let spills = kernel.vgpr_spills.saturating_add(kernel.sgpr_spills);
    let mut lds = kernel.lds_bytes.to_string();
    if kernel.dynamic_lds_bytes > 0 {
        lds += &format!("+{}", kernel.dynamic_lds_bytes);
    }
    let mut scratch = kernel.scratch_bytes.to_string();
    if kernel.dynamic_stack {
        scratch += "+stack";
    }
    [
        kernel.name.escape_debug().to_string(),
        kernel.vgprs.to_string(),
        kernel.agprs.to_string(),
        kernel.sgprs.to_string(),
        spills.to_string(),
        lds,
        scratch,
        kernel.kernarg_bytes.to_string(),
        kernel.max_work_group_size.to_string(),
        kernel.code_bytes.to_string(),
        format!("{} ({})", kernel.occupancy, kernel.occupancy_limit),
    ]
}

fn align(rows: &[Row]) -> String {
    let mut widths = [0; HEADINGS.len()];
    for row in rows {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = cell.chars().count().clamp(*width, MAX_COLUMN_WIDTH);
        }
    }
    let [name_width, number_widths @ .., _] = widths;
    let mut text = String::new();
    for [name, numbers @ .., occupancy] in rows {
        text += &format!("  {name:name_width$}");
        for (number, width) in numbers.iter().zip(number_widths) {
            text += &format!("  {number:>width$}");
        }
        text += &format!("  {occupancy}\n");
    }
    text
}
