//! What a host may do to its process while we compile, and what ends it. Each test has a process of
//! its own.

mod common;

use common::{
    FATAL, adder, assert_passes_in_own_process, compile, compile_with, in_own_process, uncached,
};
use mlir_hsaco_core::{
    Compiler, Job,
    internal::Guard,
    keyed,
    llvm_sys::{error_handling::LLVMInstallFatalErrorHandler, target::LLVMCreateTargetData},
};
use std::{
    ffi::{c_char, c_int, c_void},
    hint::black_box,
    mem,
    os::unix::process::ExitStatusExt,
    ptr,
    sync::{
        Arc, Barrier, OnceLock,
        atomic::{AtomicBool, AtomicUsize, Ordering},
    },
    thread,
};

fn guarded(function: unsafe extern "C" fn(*mut ())) -> Result<(), String> {
    let guard = Guard {
        catch_crashes: true,
    };
    // SAFETY: the functions below hold nothing that needs to be dropped.
    unsafe { guard.run(function, ptr::null_mut()) }.map_err(|failure| failure.to_string())
}

/// Whether `work` says yes in a child of `fork`, in good time.
fn succeeds_in_child(work: impl FnOnce() -> bool) -> bool {
    let mut status = 0;
    // SAFETY: the child leaves without returning, and the parent waits for that child alone.
    unsafe {
        let child = libc::fork();
        if child == 0 {
            libc::alarm(60);
            libc::_exit(if work() { 0 } else { 1 });
        }
        libc::waitpid(child, &mut status, 0);
    }
    status == 0
}

#[test]
fn a_child_compiles_whenever_it_was_forked() {
    assert_passes_in_own_process("a_child_compiles_whenever_it_was_forked", || {
        let (number, is_done) = (AtomicUsize::new(0), AtomicBool::new(false));
        // The child asks for the very module that the other thread is at.
        let current = || adder(number.load(Ordering::SeqCst) as u32);
        let compiles = |ir: &str| compile(uncached().with_cache(true), ir).is_ok();
        thread::scope(|scope| {
            scope.spawn(|| {
                while !is_done.load(Ordering::SeqCst) {
                    assert!(compiles(&current()));
                    number.fetch_add(1, Ordering::SeqCst);
                }
            });
            let all_compiled = (0..40).all(|_| succeeds_in_child(|| compiles(&current())));
            is_done.store(true, Ordering::SeqCst);
            assert!(all_compiled);
        });
    });
}

#[test]
fn fork_does_not_wait_for_a_hook() {
    assert_passes_in_own_process("fork_does_not_wait_for_a_hook", || {
        let meeting = Arc::new(Barrier::new(2));
        let (in_hook, parent) = (meeting.clone(), std::process::id());
        let hooks = keyed("waits", move |job| {
            if std::process::id() == parent {
                in_hook.wait();
                in_hook.wait();
            }
            job.run_default_pipeline()
        });
        let compiler = Compiler::with_hooks(uncached().with_cache(true), hooks);
        let compiles = || compiler.compile_llvm("test", adder(1).as_bytes()).is_ok();
        thread::scope(|scope| {
            scope.spawn(|| assert!(compiles()));
            meeting.wait();
            let has_compiled = succeeds_in_child(compiles);
            meeting.wait();
            assert!(has_compiled);
        });
    });
}

#[test]
fn a_corrupt_heap_ends_the_process_and_does_not_hang_it() {
    unsafe extern "C" fn free_twice(_: *mut ()) {
        // SAFETY: none; the fault is the test. The block is too large for the lock-free path.
        unsafe {
            let [block, _fence] = [(); 2].map(|()| black_box(libc::malloc(5000)));
            libc::free(black_box(block));
            libc::free(black_box(block));
        }
    }
    let output = in_own_process(
        "a_corrupt_heap_ends_the_process_and_does_not_hang_it",
        || {
            _ = guarded(free_twice);
            drop(black_box(vec![0u8; 5000]));
        },
    );
    assert_eq!(output.status.signal(), Some(libc::SIGABRT));
}

#[test]
fn a_stack_overflow_in_the_allocator_ends_the_process_and_does_not_hang_it() {
    #[allow(unconditional_recursion)]
    unsafe extern "C" fn allocate_for_ever(state: *mut ()) {
        // SAFETY: the block is freed at once. It is too large for the allocator's lock-free path.
        unsafe {
            libc::free(black_box(libc::malloc(100_000)));
            allocate_for_ever(state);
        }
        black_box(state);
    }
    let output = in_own_process(
        "a_stack_overflow_in_the_allocator_ends_the_process_and_does_not_hang_it",
        || _ = guarded(allocate_for_ever),
    );
    assert_eq!(output.status.signal(), Some(libc::SIGSEGV));
}

#[test]
fn any_other_abort_is_survived() {
    unsafe extern "C" fn abort(_: *mut ()) {
        // SAFETY: it takes nothing.
        unsafe { libc::abort() }
    }
    assert_passes_in_own_process("any_other_abort_is_survived", || {
        assert_eq!(guarded(abort).unwrap_err(), "LLVM crashed (Aborted)");
    });
}

#[test]
fn a_lack_of_memory_is_named() {
    assert_passes_in_own_process("a_lack_of_memory_is_named", || {
        compile(uncached(), &adder(1)).unwrap();
        let limit = libc::rlimit {
            rlim_cur: 4 << 30,
            rlim_max: 4 << 30,
        };
        // SAFETY: it only reads the limit.
        unsafe { libc::setrlimit(libc::RLIMIT_AS, &limit) };
        // Eight bytes for each of its lanes.
        let ir = "@huge = global <2000000000 x i64> splat (i64 1)";
        let error = compile(uncached(), ir).unwrap_err().to_string();
        assert!(error.contains("LLVM ran out of memory"), "{error}");
        compile(uncached(), &adder(1)).unwrap();
    });
}

#[test]
fn a_handler_that_is_installed_during_a_compile_is_called_once() {
    static CALLS: AtomicUsize = AtomicUsize::new(0);
    static PREVIOUS: OnceLock<usize> = OnceLock::new();
    type Handler = extern "C" fn(c_int, *mut libc::siginfo_t, *mut c_void);

    extern "C" fn first(_: c_int, _: *mut libc::siginfo_t, _: *mut c_void) {
        CALLS.fetch_add(1, Ordering::SeqCst);
    }
    extern "C" fn chaining(signal: c_int, info: *mut libc::siginfo_t, context: *mut c_void) {
        CALLS.fetch_add(10, Ordering::SeqCst);
        // SAFETY: it is the handler that this one displaced, which takes these three.
        let previous =
            unsafe { mem::transmute::<usize, Handler>(PREVIOUS.get().copied().unwrap()) };
        previous(signal, info, context);
    }
    fn install(handler: Handler) -> usize {
        // SAFETY: zeroes are a valid action, and the handlers only count.
        unsafe {
            let [mut new, mut old]: [libc::sigaction; 2] = mem::zeroed();
            (new.sa_sigaction, new.sa_flags) = (handler as usize, libc::SA_SIGINFO);
            libc::sigaction(libc::SIGBUS, &new, &mut old);
            old.sa_sigaction
        }
    }
    unsafe extern "C" fn install_chaining(_: *mut ()) {
        PREVIOUS.get_or_init(|| install(chaining));
    }
    unsafe extern "C" fn signal_another_thread(_: *mut ()) {
        // SAFETY: the handlers only count.
        thread::spawn(|| unsafe { libc::raise(libc::SIGBUS) })
            .join()
            .unwrap();
    }

    assert_passes_in_own_process(
        "a_handler_that_is_installed_during_a_compile_is_called_once",
        || {
            install(first);
            guarded(install_chaining).unwrap();
            guarded(signal_another_thread).unwrap();
            assert_eq!(CALLS.load(Ordering::SeqCst), 11);
            compile_with(|job: &mut Job| job.run_passes("trigger-crash-module")).unwrap_err();
        },
    );
}

extern "C" fn leave(_: *const c_char) {
    // SAFETY: it takes any status.
    unsafe { libc::_exit(42) }
}

/// A fatal error of the host's own.
fn fail_in_llvm() {
    // SAFETY: the text ends with a NUL. LLVM cannot parse it as a data layout.
    unsafe { LLVMCreateTargetData(c"nonsense".as_ptr()) };
}

#[test]
fn the_hosts_fatal_error_handler_is_put_back() {
    let output = in_own_process("the_hosts_fatal_error_handler_is_put_back", || {
        compile(uncached(), &adder(1)).unwrap();
        // SAFETY: the handler does not return.
        unsafe { LLVMInstallFatalErrorHandler(Some(leave)) };
        compile(uncached(), FATAL).unwrap_err();
        println!("survived");
        fail_in_llvm();
    });
    assert!(String::from_utf8_lossy(&output.stdout).contains("survived"));
    assert_eq!(output.status.code(), Some(42));
}

#[test]
fn another_threads_fatal_error_goes_to_the_hosts_handler() {
    unsafe extern "C" fn wait_for_failure(_: *mut ()) {
        _ = thread::spawn(fail_in_llvm).join();
    }
    let output = in_own_process(
        "another_threads_fatal_error_goes_to_the_hosts_handler",
        || {
            // SAFETY: the handler does not return.
            unsafe { LLVMInstallFatalErrorHandler(Some(leave)) };
            _ = guarded(wait_for_failure);
        },
    );
    assert_eq!(output.status.code(), Some(42));
}

#[test]
fn the_hosts_fatal_error_handler_is_left_alone_if_it_asks() {
    let output = in_own_process(
        "the_hosts_fatal_error_handler_is_left_alone_if_it_asks",
        || {
            // SAFETY: the handler does not return.
            unsafe { LLVMInstallFatalErrorHandler(Some(leave)) };
            let options = uncached().with_catch_crashes(false);
            compile(options.clone(), &adder(1)).unwrap();
            _ = compile(options, FATAL);
        },
    );
    assert_eq!(output.status.code(), Some(42));
}
