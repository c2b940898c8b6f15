//! Times each launch between two HIP events, and reports at exit.

mod sample;
mod table;
mod trace;

use std::collections::HashMap;
use std::ffi::c_int;
use std::fs::File;
use std::io::{self, Write};
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use crate::error::{Error, Result};
use crate::hip::{self, Event, Hip, Stream};
use crate::launch::Shape;
use crate::modules::Kernel;
use crate::settings::PROFILE;
use crate::sync::lock;
use sample::Sample;

/// Bounds the events held by a program that keeps one stream for good.
const MAX_PENDING: usize = 1024;

pub struct Profiler {
    trace_path: PathBuf,
    trace: File,
    began: Instant,
    origins: Mutex<HashMap<c_int, Origin>>,
    pending: Mutex<Vec<Pending>>,
    samples: Mutex<Vec<Sample>>,
}

/// An event whose time on the host's clock is known. HIP only tells the time between two events
/// of one device.
#[derive(Clone, Copy)]
struct Origin {
    event: Event,
    at_us: f64,
}

/// A launch whose events have not been read.
struct Pending {
    kernel: Arc<Kernel>,
    shape: Shape,
    stream: Stream,
    origin: Origin,
    start: Event,
    stop: Event,
}

impl Profiler {
    /// Makes the file now, so that a bad path does not cost a whole run.
    pub fn new(trace_path: &Path) -> Result<Self> {
        Ok(Self {
            trace: File::create(trace_path).map_err(|error| unwritable(trace_path, error))?,
            trace_path: trace_path.into(),
            began: Instant::now(),
            origins: Mutex::default(),
            pending: Mutex::default(),
            samples: Mutex::default(),
        })
    }

    /// Runs `launch` between two events, without waiting for its kernel.
    ///
    /// # Safety
    /// `stream` is null or live.
    pub unsafe fn time(
        &self,
        hip: &Hip,
        kernel: &Arc<Kernel>,
        shape: Shape,
        stream: Stream,
        launch: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        let origin = self.origin(hip, kernel.device)?;
        let (start, stop) = (timing_event(hip)?, timing_event(hip)?);
        // SAFETY: the event is new, and the caller vouches for `stream`.
        unsafe { hip.hipEventRecord(start, stream) }?;
        launch()?;
        // SAFETY: as for `start`.
        unsafe { hip.hipEventRecord(stop, stream) }?;

        let mut pending = lock(&self.pending);
        let kernel = kernel.clone();
        pending.push(Pending {
            kernel,
            shape,
            stream,
            origin,
            start,
            stop,
        });
        if pending.len() < MAX_PENDING {
            return Ok(());
        }
        // The newer half stays queued, so the device is not left idle.
        let oldest = pending.drain(..MAX_PENDING / 2).collect();
        drop(pending);
        self.collect(hip, oldest)
    }

    /// Reads a stream's events while the stream still exists.
    pub fn collect_stream(&self, hip: &Hip, stream: Stream) -> Result<()> {
        let on_stream = |launch: &mut Pending| launch.stream == stream;
        let launches = lock(&self.pending).extract_if(.., on_stream).collect();
        self.collect(hip, launches)
    }

    /// Prints the table and writes the trace.
    pub fn report(&self, hip: &Hip) -> Result<()> {
        let launches = mem::take(&mut *lock(&self.pending));
        self.collect(hip, launches)?;
        let mut samples = lock(&self.samples);
        samples.sort_by(|a, b| a.start_us.total_cmp(&b.start_us));
        trace::write(&self.trace, &samples).map_err(|error| unwritable(&self.trace_path, error))?;
        let (path, table) = (self.trace_path.display(), table::render(&samples));
        // SAFETY: a null stream asks C to flush all of them, so the table follows the output.
        unsafe { libc::fflush(std::ptr::null_mut()) };
        let _ = write!(
            io::stderr(),
            "mlir-hsaco: profile, with a trace in {path}\n{table}"
        );
        Ok(())
    }

    fn origin(&self, hip: &Hip, device: c_int) -> Result<Origin> {
        let mut origins = lock(&self.origins);
        if let Some(&origin) = origins.get(&device) {
            return Ok(origin);
        }
        let event = timing_event(hip)?;
        // SAFETY: the event is new, and the null stream always exists.
        unsafe {
            hip.hipEventRecord(event, Stream::default())?;
            hip.hipEventSynchronize(event)?;
        }
        let at_us = self.began.elapsed().as_secs_f64() * 1e6;
        let origin = Origin { event, at_us };
        origins.insert(device, origin);
        Ok(origin)
    }

    fn collect(&self, hip: &Hip, launches: Vec<Pending>) -> Result<()> {
        for launch in launches {
            let (mut since_origin_ms, mut duration_ms) = (0.0, 0.0);
            // SAFETY: the three events are live and recorded, and `launch` alone owns two of them.
            unsafe {
                hip.hipEventSynchronize(launch.stop)?;
                hip.hipEventElapsedTime(&mut since_origin_ms, launch.origin.event, launch.start)?;
                hip.hipEventElapsedTime(&mut duration_ms, launch.start, launch.stop)?;
                hip.hipEventDestroy(launch.start)?;
                hip.hipEventDestroy(launch.stop)?;
            }
            lock(&self.samples).push(Sample {
                kernel: launch.kernel,
                shape: launch.shape,
                start_us: launch.origin.at_us + f64::from(since_origin_ms) * 1e3,
                duration_us: f64::from(duration_ms) * 1e3,
            });
        }
        Ok(())
    }
}

fn timing_event(hip: &Hip) -> Result<Event> {
    let mut event = Event::default();
    // SAFETY: `event` is writable.
    unsafe { hip.hipEventCreateWithFlags(&mut event, hip::EVENT_DEFAULT) }?;
    Ok(event)
}

fn unwritable(path: &Path, error: io::Error) -> Error {
    Error::new(
        format!("cannot write the trace to {path:?}: {error}"),
        format!("Set {PROFILE} to a file that can be written"),
    )
}
