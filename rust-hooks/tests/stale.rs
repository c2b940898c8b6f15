//! A hit is what a compile would give now, though things outside the module change.

mod common;

use common::{adder, assert_passes_in_own_process, compile, uncached};
use mlir_hsaco_core::{
    Compiler, DiskCache, Provenance, llvm_sys::support::LLVMParseCommandLineOptions,
};
use std::{ffi::CStr, fs, ptr};

fn set_llvm_option(flag: &CStr) {
    let arguments = [c"host".as_ptr(), flag.as_ptr()];
    // SAFETY: they are two C strings, and no other thread uses LLVM.
    unsafe { LLVMParseCommandLineOptions(2, arguments.as_ptr(), ptr::null()) };
}

#[test]
fn an_llvm_option_that_is_set_later_counts() {
    assert_passes_in_own_process("an_llvm_option_that_is_set_later_counts", || {
        let folder = tempfile::tempdir().unwrap();
        let options = uncached().with_cache(true).with_cache_dir(folder.path());
        let compiler = Compiler::new(options.clone());
        let again = || compiler.compile_llvm("test", adder(1).as_bytes()).unwrap();
        let before = again();

        set_llvm_option(c"-amdgpu-waitcnt-forcezero");
        let after = again();
        assert_ne!(after.bytes(), before.bytes());
        assert_eq!(
            after.bytes(),
            compile(uncached(), &adder(1)).unwrap().bytes()
        );
        assert_eq!(again().provenance(), Provenance::Memory);

        // The value of this one cannot be read back.
        set_llvm_option(c"-amdgpu-atomic-optimizer-strategy=None");
        assert_eq!(
            [again(), again()].map(|it| it.provenance()),
            [Provenance::Compiled; 2]
        );
        let disk = DiskCache::from_options(&options).unwrap();
        assert_eq!(disk.usage().unwrap().entries, 1);
    });
}

#[test]
fn a_file_that_assembly_reads_counts() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("part.s");
    let directive = |name| format!(r#".{name} \22{}\22"#, path.display());
    let in_kernel = |text| {
        format!(
            r#"define amdgpu_kernel void @k() {{ call void asm sideeffect "{text}", ""() ret void }}"#
        )
    };
    let in_module = |text| format!("module asm \"{text}\"\n{}", adder(1));
    for ir in [
        in_kernel(directive("include")),
        in_module(directive("INCBIN")),
    ] {
        let [one, other] = ["s_nop 1\n", "s_nop 2\n"].map(|text| {
            fs::write(&path, text).unwrap();
            compile(uncached().with_cache(true), &ir).unwrap()
        });
        assert_ne!(one.bytes(), other.bytes(), "{ir}");
    }
}
