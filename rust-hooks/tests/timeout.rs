//! A compilation that is stopped, wherever that happens, says so and leaves nothing behind.

mod common;

use common::{assert_passes_in_own_process, compile, resident_bytes, uncached};
use std::time::{Duration, Instant};

/// Kernels that call a helper, so that there are functions before and after the one that is stopped.
fn slow_module() -> String {
    let mut ir = String::new();
    for (function, head) in [
        ("helper", "internal"),
        ("first", "amdgpu_kernel"),
        ("second", "amdgpu_kernel"),
    ] {
        ir += &format!("define {head} void @{function}(ptr addrspace(1) %data) noinline {{\n");
        ir += "%v0 = load volatile float, ptr addrspace(1) %data\n";
        for step in 0..150 {
            ir += &format!("%v{} = fdiv float 3.0, %v{step}\n", step + 1);
        }
        ir += "store float %v150, ptr addrspace(1) %data\n";
        if function != "helper" {
            ir += "call void @helper(ptr addrspace(1) %data)\n";
        }
        ir += "ret void }\n";
    }
    ir
}

#[test]
fn a_stop_at_any_point_leaks_nothing_and_spoils_nothing() {
    assert_passes_in_own_process(
        "a_stop_at_any_point_leaks_nothing_and_spoils_nothing",
        || {
            let ir = slow_module();
            let options = || uncached().with_split_kernels(false);
            let expected = compile(options(), &ir).unwrap();
            let start = Instant::now();
            compile(options(), &ir).unwrap();
            let whole = start.elapsed();

            let stop_everywhere = || {
                let limits = (0..20).map(|step| Duration::from_nanos(1) + whole * step / 20);
                let outcomes = limits.map(|it| compile(options().with_timeout(it), &ir));
                let errors: Vec<_> = outcomes.filter_map(Result::err).collect();
                assert!(!errors.is_empty());
                for error in errors {
                    assert_eq!(error.diagnostics().len(), 1);
                    assert!(error.to_string().contains("at its timeout"), "{error}");
                }
                resident_bytes()
            };
            // A single leaked back end is several megabytes.
            let (warm, after) = (stop_everywhere(), stop_everywhere());
            assert!(after < warm + 4_000_000, "from {warm} to {after}");
            assert_eq!(compile(options(), &ir).unwrap().bytes(), expected.bytes());
        },
    );
}
