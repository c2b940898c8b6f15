//! The timeline, in the JSON trace event format that Perfetto opens.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};

use serde_json::json;

use super::sample::Sample;

/// Shows each device as a process. `samples` are in order of their start.
pub fn write(file: impl Write, samples: &[Sample]) -> io::Result<()> {
    // An event at a time, because a JSON value is many times the size of its sample.
    let mut out = BufWriter::new(file);
    let mut separator = "";
    write!(out, "{{\"traceEvents\":[")?;
    let mut emit = |event| write!(out, "{}\n{event}", std::mem::replace(&mut separator, ","));

    let mut devices = BTreeMap::<_, Rows>::new();
    for sample in samples {
        // Numbers start at 1, since Perfetto keeps 0 for the idle task.
        let process = sample.kernel.device + 1;
        let row = devices.entry(process).or_default().place(sample) + 1;
        emit(json!({
            "name": sample.kernel.metadata.name,
            "ph": "X",
            "pid": process,
            "tid": row,
            "ts": sample.start_us,
            "dur": sample.duration_us,
            "args": {
                "module": sample.kernel.module,
                "grid": sample.shape.grid,
                "block": sample.shape.block,
                "shared_bytes": sample.shape.shared_bytes,
            },
        }))?;
    }
    for process in devices.keys() {
        let name = format!("GPU {}", process - 1);
        emit(json!({"name": "process_name", "ph": "M", "pid": process, "args": {"name": name}}))?;
    }
    writeln!(out, "\n]}}")?;
    out.flush()
}

/// When each row of a device's timeline comes free.
///
/// Slices in a row must not overlap. A row for each stream would do, but MLIR makes a new stream
/// for every synchronous launch.
#[derive(Default)]
struct Rows(Vec<f64>);

impl Rows {
    fn place(&mut self, sample: &Sample) -> usize {
        let end_us = sample.start_us + sample.duration_us;
        for (row, free_at_us) in self.0.iter_mut().enumerate() {
            if *free_at_us <= sample.start_us {
                *free_at_us = end_us;
                return row;
            }
        }
        self.0.push(end_us);
        self.0.len() - 1
    }
}
