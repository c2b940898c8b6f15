//! The host outlives whatever happens inside LLVM, and keeps its own signal handlers.

mod common;

use common::{FATAL, adder, compile, compile_with, uncached};
use mlir_hsaco_core::{Job, internal::Guard};
use std::{
    ffi::c_int,
    hint::black_box,
    ptr,
    sync::{
        Mutex, MutexGuard,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
};

/// Signal handlers belong to the whole process.
fn alone() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
}

fn assert_survives(fail: impl Fn() -> String, cause: &str) {
    let _turn = alone();
    let before = compile(uncached(), &adder(1)).unwrap();
    for _ in 0..3 {
        let error = fail();
        assert!(error.contains(cause), "{error}");
        assert_eq!(
            compile(uncached(), &adder(1)).unwrap().bytes(),
            before.bytes()
        );
    }
}

fn guarded<T>(
    catch_crashes: bool,
    function: unsafe extern "C" fn(*mut T),
    state: *mut T,
) -> Result<(), String> {
    // SAFETY: the functions below hold nothing that needs to be dropped.
    unsafe { Guard { catch_crashes }.run(function, state) }.map_err(|failure| failure.to_string())
}

#[test]
fn a_fatal_error_with_and_without_signal_handlers() {
    for catch_crashes in [true, false] {
        let fail = || {
            compile(uncached().with_catch_crashes(catch_crashes), FATAL)
                .unwrap_err()
                .to_string()
        };
        assert_survives(fail, "llvm.amdgcn.raw.ptr.buffer.load.v3i8");
    }
}

#[test]
fn a_crash_in_a_pass() {
    let fail = || {
        compile_with(|job: &mut Job| job.run_passes("trigger-crash-module"))
            .unwrap_err()
            .to_string()
    };
    assert_survives(fail, "Could not optimize LLVM IR: LLVM crashed");
}

#[test]
fn a_hook_that_ignores_a_crash() {
    let fail = || {
        let ignore = |job: &mut Job| job.run_passes("trigger-crash-module").or(Ok(()));
        compile_with(ignore).unwrap_err().to_string()
    };
    assert_survives(fail, "destroyed the module");
}

#[test]
fn a_stack_overflow_in_llvm() {
    let depth = 2_000_000;
    let ir = format!(
        "@deep = external global {}i8{}",
        "[1 x ".repeat(depth),
        "]".repeat(depth)
    );
    assert_survives(
        || compile(uncached(), &ir).unwrap_err().to_string(),
        "ran out of stack",
    );
}

#[test]
fn a_segmentation_fault() {
    unsafe extern "C" fn write(place: *mut u8) {
        // SAFETY: none; the fault is the test.
        unsafe { libc::memset(place.cast(), 0, black_box(1)) };
    }
    assert_survives(
        || guarded(true, write, ptr::without_provenance_mut(8)).unwrap_err(),
        "Segmentation fault",
    );
}

static HOST_SIGNALS: AtomicUsize = AtomicUsize::new(0);

extern "C" fn host_handler(_: c_int) {
    HOST_SIGNALS.fetch_add(1, Ordering::SeqCst);
}

fn handler_of(signal: c_int) -> usize {
    // SAFETY: this only reads, into a struct for which zeroes are valid.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action);
        action.sa_sigaction
    }
}

fn raise_segv() {
    // SAFETY: the host's handler only counts.
    unsafe { libc::raise(libc::SIGSEGV) };
}

#[test]
fn the_hosts_handler_works_before_during_and_after() {
    unsafe extern "C" fn signal_another_thread(_: *mut ()) {
        thread::spawn(raise_segv).join().unwrap();
    }
    let _turn = alone();
    let host = host_handler as *const () as usize;
    // SAFETY: the handler only counts.
    let rusts = unsafe { libc::signal(libc::SIGSEGV, host) };
    raise_segv();
    guarded(true, signal_another_thread, ptr::null_mut()).unwrap();
    compile_with(|job: &mut Job| job.run_passes("trigger-crash-module")).unwrap_err();
    compile(uncached(), &adder(1)).unwrap();
    raise_segv();
    assert_eq!(
        (
            HOST_SIGNALS.load(Ordering::SeqCst),
            handler_of(libc::SIGSEGV)
        ),
        (3, host)
    );
    // SAFETY: it was there before.
    unsafe { libc::signal(libc::SIGSEGV, rusts) };
}

#[test]
fn no_handler_is_installed_unless_asked_for_and_none_is_left() {
    type Handlers = [usize; 31];
    fn handlers() -> Handlers {
        std::array::from_fn(|index| handler_of(index as c_int + 1))
    }
    unsafe extern "C" fn look(place: *mut Handlers) {
        // SAFETY: it is the array below.
        unsafe { place.write(handlers()) }
    }
    let _turn = alone();
    let before = handlers();
    for catch_crashes in [true, false] {
        let mut during = [0; 31];
        guarded(catch_crashes, look, &mut during).unwrap();
        assert_eq!(during != before, catch_crashes);
        compile(uncached().with_catch_crashes(catch_crashes), &adder(1)).unwrap();
        assert_eq!(handlers(), before);
    }
}
