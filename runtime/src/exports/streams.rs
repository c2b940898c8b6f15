//! Streams and events, which MLIR makes of `!gpu.async.token`.
//!
//! # Safety
//! Every event passed to these functions is live, and every stream is null or live.

use crate::hip::{self, Event, Stream};
use crate::runtime::{enter, enter_to_release};

/// Makes a stream on the current device.
#[unsafe(no_mangle)]
pub extern "C" fn mgpuStreamCreate() -> Stream {
    enter(|runtime| {
        let mut stream = Stream::default();
        // SAFETY: `stream` is writable.
        unsafe { runtime.hip.hipStreamCreate(&mut stream) }?;
        Ok(stream)
    })
}

/// Gives up a stream. Its work still completes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mgpuStreamDestroy(stream: Stream) {
    enter_to_release(|runtime| {
        if let Some(profiler) = &runtime.profiler {
            profiler.collect_stream(&runtime.hip, stream)?;
        }
        // SAFETY: the caller vouches for `stream`.
        Ok(unsafe { runtime.hip.hipStreamDestroy(stream) }?)
    })
}

/// Waits for the work on a stream.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mgpuStreamSynchronize(stream: Stream) {
    // SAFETY: the caller vouches for `stream`.
    enter(|runtime| Ok(unsafe { runtime.hip.hipStreamSynchronize(stream) }?))
}

/// Holds back a stream's later work until an event has happened.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mgpuStreamWaitEvent(stream: Stream, event: Event) {
    // SAFETY: the caller vouches for both handles.
    enter(|runtime| Ok(unsafe { runtime.hip.hipStreamWaitEvent(stream, event, 0) }?))
}

/// Makes an event that orders work, and is spared the cost of a timestamp.
#[unsafe(no_mangle)]
pub extern "C" fn mgpuEventCreate() -> Event {
    enter(|runtime| {
        let mut event = Event::default();
        // SAFETY: `event` is writable.
        unsafe {
            runtime
                .hip
                .hipEventCreateWithFlags(&mut event, hip::EVENT_DISABLE_TIMING)
        }?;
        Ok(event)
    })
}

/// Gives up an event. Streams that wait for it still do.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mgpuEventDestroy(event: Event) {
    // SAFETY: the caller vouches for `event`.
    enter_to_release(|runtime| Ok(unsafe { runtime.hip.hipEventDestroy(event) }?))
}

/// Makes an event happen when the work now on a stream is done.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mgpuEventRecord(event: Event, stream: Stream) {
    // SAFETY: the caller vouches for both handles.
    enter(|runtime| Ok(unsafe { runtime.hip.hipEventRecord(event, stream) }?))
}

/// Waits for an event.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mgpuEventSynchronize(event: Event) {
    // SAFETY: the caller vouches for `event`.
    enter(|runtime| Ok(unsafe { runtime.hip.hipEventSynchronize(event) }?))
}
