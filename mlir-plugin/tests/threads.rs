//! The safe functions on many threads, and on a thread with little stack.

use mlir_hsaco::{Compiler, DefaultHooks, Options, compile_mlir, register_passes};
use std::{fmt::Write, thread};

#[test]
fn passes_are_registered_from_several_threads_and_each_name_once() {
    let register_all = || {
        let register = |it| register_passes(&format!("pass-{it}"), Options::new(), DefaultHooks);
        (0..300).filter_map(|number| register(number).ok()).count()
    };
    let registered: usize = thread::scope(|scope| {
        let threads = [(); 4].map(|()| scope.spawn(register_all));
        threads.into_iter().map(|it| it.join().unwrap()).sum()
    });
    assert_eq!(registered, 300);
}

/// The error, or nothing, from a thread with 128 KiB of stack.
fn compile_on_small_stack(source: String) -> String {
    let compile = move || {
        let compiler = Compiler::new(Options::new().with_chip("gfx942"));
        let error = compile_mlir(&compiler, "deep.mlir", source.as_bytes()).err();
        error.map(|error| error.to_string()).unwrap_or_default()
    };
    let worker = thread::Builder::new().stack_size(128 << 10).spawn(compile);
    worker.unwrap().join().unwrap()
}

#[test]
fn a_very_deep_location_is_reported() {
    let mut source = String::from("#l0 = loc(\"origin.py\":7:3)\n");
    for level in 1..=20_000 {
        let inner = level - 1;
        match level % 2 {
            0 => writeln!(source, "#l{level} = loc(\"name\"(#l{inner}))").unwrap(),
            _ => writeln!(source, "#l{level} = loc(callsite(#l{inner} at unknown))").unwrap(),
        }
    }
    source += "gpu.module @m { llvm.func @k() attributes {rocdl.kernel} loc(#l20000) }";
    let error = compile_on_small_stack(source);
    assert!(error.starts_with("origin.py:7:3: error: "), "{error}");
}

#[test]
fn deeply_nested_regions_compile() {
    let nest = "scf.if %c {".repeat(480) + "gpu.barrier" + &"}".repeat(480);
    let kernel = format!("gpu.module @m {{ gpu.func @k(%c: i1) kernel {{ {nest} gpu.return }} }}");
    let host = format!("func.func @host(%c: i1) {{ {nest} return }}");
    assert_eq!(compile_on_small_stack(kernel + &host), "");
}

#[test]
fn no_document_sees_the_named_types_of_an_earlier_one() {
    let compiler = Compiler::new(Options::new().with_chip("gfx942"));
    for bits in [8, 16, 32, 64, 8] {
        let source = format!(
            r#"gpu.module @m {{ llvm.func @k(%it: !llvm.struct<"same", (i{bits})>) attributes {{rocdl.kernel}} {{ llvm.return }} }}"#
        );
        let objects = compile_mlir(&compiler, "named.mlir", source.as_bytes()).unwrap();
        assert_eq!(
            objects[0].report().unwrap().kernels[0].arguments[0].size,
            bits / 8
        );
    }
}
