//! Failures leak little or nothing. Each test has a process of its own, so that the figure is its own.

mod common;

use common::{FATAL, adder, assert_passes_in_own_process, compile, resident_bytes, uncached};

#[test]
fn three_hundred_fatal_errors_stay_under_a_gigabyte() {
    assert_passes_in_own_process("three_hundred_fatal_errors_stay_under_a_gigabyte", || {
        let first = compile(uncached(), &adder(1)).unwrap();
        for _ in 0..300 {
            compile(uncached(), FATAL).unwrap_err();
            assert_eq!(
                compile(uncached(), &adder(1)).unwrap().bytes(),
                first.bytes()
            );
        }
        assert!(resident_bytes() < 1_000_000_000);
    });
}

#[test]
fn an_error_that_llvm_only_reports_leaks_nothing() {
    let statements = [
        r#"call void asm sideeffect "no_such_instruction", ""()"#,
        r#"call void asm sideeffect "s_nop $0", "{no_such_register}"(i32 0)"#,
        r#"store atomic i32 0, ptr addrspace(1) %out syncscope("no_such_scope") seq_cst, align 4"#,
    ];
    let fail_each = |times| {
        for statement in statements {
            let ir = format!(
                "define amdgpu_kernel void @k(ptr addrspace(1) %out) {{ {statement} ret void }}"
            );
            for _ in 0..times {
                compile(uncached(), &ir).unwrap_err();
            }
        }
        resident_bytes()
    };
    assert_passes_in_own_process("an_error_that_llvm_only_reports_leaks_nothing", || {
        // A single leaked back end is several megabytes.
        let (warm, after) = (fail_each(3), fail_each(20));
        assert!(after < warm + 4_000_000, "from {warm} to {after}");
    });
}
