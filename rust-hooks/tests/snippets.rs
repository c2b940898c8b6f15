//! Hooks that link IR of their own, replace the IR, or read the listings.

mod common;

use common::{At, adder, compile, compile_with, uncached};
use mlir_hsaco_core::{
    CodeObject, Compiler, Hooks, Job, Provenance, Result,
    llvm::{Builder, address_space::GLOBAL},
};

/// It has an `alloca` in address space 0, and calls the device library.
const SNIPPET: &str = "
    @last = addrspace(1) global float 0.0
    declare float @__ocml_erf_f32(float)
    define void @record(float %value) noinline {
      %slot = alloca float
      store volatile float %value, ptr %slot
      %erf = call float @__ocml_erf_f32(float %value)
      store float %erf, ptr addrspace(1) @last
      ret void
    }";

fn record_sums(job: &mut Job) -> Result<()> {
    job.link_ir(SNIPPET)?;
    let module = job.module();
    assert_eq!(
        module.variable("last").unwrap().ty().address_space(),
        Some(GLOBAL)
    );
    let sums = module.kernels().flat_map(|it| it.instructions());
    for sum in sums.filter(|it| it.opcode() == "fadd") {
        Builder::before(sum.next().unwrap()).call(module.function("record").unwrap(), &[*sum]);
    }
    Ok(())
}

#[test]
fn a_snippet_works_in_each_hook() {
    for hook in ["before_link", "optimize_llvm", "after_optimize"] {
        let object = compile_with(At(hook, record_sums)).unwrap();
        let isa = object.isa().unwrap();
        assert!(
            isa.contains("s_swappc_b64") && isa.contains(".globl\tlast"),
            "{hook}"
        );
        assert!(!isa.contains(".globl\trecord"), "{hook}");
        assert_eq!(object.warnings(), [], "{hook}");
    }
}

#[test]
fn a_split_module_has_one_copy_of_a_snippets_variable() {
    let ir = adder(1) + &adder(2).replace("@add", "@other");
    let options = uncached().with_split_kernels(true);
    let compiler = Compiler::with_hooks(options, At("before_link", record_sums));
    let object = compiler.compile_llvm("test", ir.as_bytes()).unwrap();
    assert_eq!(object.isa().unwrap().matches(".globl\tlast").count(), 1);
}

#[test]
fn a_wrong_snippet_leaves_the_module_as_it_was() {
    let object = compile_with(At("before_link", |job: &mut Job| {
        for (snippet, reason) in [
            ("\n define", "cannot read the snippet at line 2, column 8"),
            (&adder(2), "the module defines 'add' already"),
            ("target triple = \"x86_64-pc-linux\"", "the triple is"),
            (
                "@lds = addrspace(3) global i32 1",
                "cannot have an initial value",
            ),
        ] {
            let error = job.link_ir(snippet).unwrap_err().to_string();
            assert!(error.contains(reason), "{error}");
        }
        Ok(())
    }));
    assert_eq!(
        object.unwrap().bytes(),
        compile(uncached(), &adder(1)).unwrap().bytes()
    );
}

#[test]
fn new_ir_takes_the_modules_place() {
    let object = compile_with(At("before_link", |job: &mut Job| {
        job.set_ir(job.module().to_string().replace("1.000000e+00", "2.0"))
    }));
    assert_eq!(
        object.unwrap().bytes(),
        compile(uncached(), &adder(2)).unwrap().bytes()
    );
}

#[test]
fn the_last_hook_has_the_listings_after_a_hit_too() {
    struct Listing(CodeObject);

    impl Hooks for Listing {
        fn on_code_object(&self, object: &mut CodeObject) -> Result<()> {
            assert_eq!(
                (object.isa(), object.llvm_ir()),
                (self.0.isa(), self.0.llvm_ir())
            );
            Ok(())
        }

        fn cache_key(&self) -> Option<String> {
            Some("listing".into())
        }
    }

    let ir = adder(77);
    assert_eq!(compile(uncached(), &ir).unwrap().isa(), None);
    let listing = Compiler::new(uncached()).with_listings();
    let listed = listing.compile_llvm("test", ir.as_bytes()).unwrap();
    assert!(listed.isa().unwrap().contains("s_endpgm") && listed.llvm_ir().is_some());
    let compiler = Compiler::with_hooks(uncached().with_cache(true), Listing(listed));
    for expected in [Provenance::Compiled, Provenance::Memory] {
        let object = compiler.compile_llvm("test", ir.as_bytes()).unwrap();
        assert_eq!(object.provenance(), expected);
    }
}
