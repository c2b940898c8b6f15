//! What hooks can do, and what happens when they go wrong.

mod common;

use common::{At, adder, compile, compile_with, uncached};
use mlir_hsaco_core::{
    CodeObject, Compiler, Diagnostic, Hooks, Job, Result, Severity,
    llvm::{BinaryOp, Builder, Instruction},
};
use std::sync::{Arc, Mutex};

fn addition(job: &Job) -> Instruction<'_> {
    job.module()
        .instructions()
        .find(|it| it.opcode() == "fadd")
        .unwrap()
}

const ON_IR: [&str; 3] = ["before_link", "optimize_llvm", "after_optimize"];

#[test]
fn calling_the_default_gives_the_default_bytes() {
    let hooked = compile_with(|job: &mut Job| job.run_default_pipeline()).unwrap();
    assert_eq!(
        hooked.bytes(),
        compile(uncached(), &adder(1)).unwrap().bytes()
    );
}

#[test]
fn a_hook_sets_the_level() {
    let hooked = compile_with(|job: &mut Job| {
        job.set_opt_level(0)
            .and_then(|()| job.run_default_pipeline())
    });
    assert_eq!(
        hooked.unwrap().bytes(),
        compile(uncached().with_opt_level(0), &adder(1))
            .unwrap()
            .bytes()
    );
    let error = compile_with(|job: &mut Job| job.set_opt_level(4))
        .unwrap_err()
        .to_string();
    assert!(
        error.contains("Could not optimize LLVM IR: Invalid HSA optimization level 4"),
        "{error}"
    );
}

#[test]
fn each_hook_changes_the_code_in_safe_rust() {
    for name in ON_IR {
        let add_two = |job: &mut Job| {
            let old = addition(job);
            let operand = old.operands().next().unwrap();
            let new = Builder::before(old).binary(BinaryOp::Add, operand, old.ty().float(2.0));
            old.replace_uses_with(new);
            old.erase();
            Ok(())
        };
        let hooked = compile_with(At(name, add_two)).unwrap();
        assert_eq!(
            hooked.bytes(),
            compile(uncached(), &adder(2)).unwrap().bytes(),
            "{name}"
        );
    }
}

#[test]
fn a_hook_reads_the_target_and_the_ir() {
    let look = |job: &mut Job| {
        assert!(
            job.chip() == "gfx942"
                && job.has_feature("mai-insts")
                && !job.has_feature("gfx11-insts")
        );
        let (module, addend) = (job.module(), addition(job).operands().last().unwrap());
        assert_eq!(addend.as_float(), Some(1.0));
        assert!(addend.ty() == module.f32_type() && addend.ty() != module.f64_type());
        assert_eq!(
            module.instructions().last().unwrap().ty(),
            module.void_type()
        );
        Ok(())
    };
    compile_with(look).unwrap();
}

#[test]
fn each_hook_can_call_the_device_library() {
    let plain = compile(uncached(), &adder(1)).unwrap().report().unwrap();
    for name in ON_IR {
        let call_erf = |job: &mut Job| {
            let sum = addition(job);
            let erf = job
                .module()
                .declare_function("__ocml_erf_f32", sum.ty(), &[sum.ty()]);
            sum.set_operand(
                0,
                Builder::before(sum).call(erf, &[sum.operands().next().unwrap()]),
            );
            Ok(())
        };
        let report = compile_with(At(name, call_erf)).unwrap().report().unwrap();
        assert!(
            report.kernels[0].code_bytes > plain.kernels[0].code_bytes + 100,
            "{name}"
        );
        assert!(!report.kernels[0].dynamic_stack, "{name}");
    }
}

#[test]
fn errors_panics_and_broken_ir_name_the_hook() {
    type Hook = fn(&mut Job) -> Result<()>;
    let faults: [(Hook, &str); 5] = [
        (|_| Err("no luck".into()), "no luck"),
        (|_| panic!("oops"), "oops"),
        (|job| job.run_passes("no-such-pass"), "no-such-pass"),
        (
            |job| {
                job.emit(Diagnostic::error("emitted"));
                Ok(())
            },
            "emitted",
        ),
        (
            |job| {
                job.module().instructions().last().unwrap().erase();
                Ok(())
            },
            "invalid LLVM IR",
        ),
    ];
    for name in ON_IR {
        for (fault, cause) in faults {
            let error = compile_with(At(name, fault)).unwrap_err().to_string();
            assert!(
                error.contains(cause) && error.contains(&format!("hook {name}")),
                "{error}"
            );
            assert_eq!(
                error.contains("Could not optimize LLVM IR: "),
                name == "optimize_llvm"
            );
        }
    }
}

#[test]
fn a_warning_points_at_the_input_instruction() {
    let warn = |job: &mut Job| {
        job.emit(Diagnostic::warning("slow").at(addition(job)));
        Ok(())
    };
    let object = compile_with(At("after_optimize", warn)).unwrap();
    let [warning] = object.warnings() else {
        panic!("{:?}", object.warnings())
    };
    assert_eq!(
        (warning.severity(), warning.symbol(), warning.instruction()),
        (Severity::Warning, Some("add"), Some(1))
    );
}

struct Finish<F>(F);

impl<F: Fn(&mut CodeObject) + Send + Sync> Hooks for Finish<F> {
    fn on_code_object(&self, object: &mut CodeObject) -> Result<()> {
        self.0(object);
        Ok(())
    }
    fn cache_key(&self) -> Option<String> {
        Some("finish".into())
    }
}

#[test]
fn the_last_hook_runs_on_hits_too_and_its_result_is_checked() {
    let seen = Arc::new(Mutex::new(0));
    let counter = seen.clone();
    let sign = Finish(move |object: &mut CodeObject| {
        *counter.lock().unwrap() += 1;
        object.set_bytes([object.bytes(), b"signed"].concat());
    });
    let compiler = Compiler::with_hooks(uncached().with_cache(true), sign);
    let [first, second] =
        [(); 2].map(|()| compiler.compile_llvm("test", adder(1).as_bytes()).unwrap());
    assert!(first.bytes() == second.bytes() && first.bytes().ends_with(b"signed"));
    assert_eq!(
        (
            *seen.lock().unwrap(),
            compiler.cache_statistics().memory_hits
        ),
        (2, 1)
    );

    let error = compile_with(Finish(|object: &mut CodeObject| {
        object.set_bytes(vec![0; 99])
    }))
    .unwrap_err();
    assert!(error.to_string().contains("hook on_code_object"), "{error}");
}

#[test]
fn hooks_see_a_module_whole_and_once_though_its_back_end_runs_in_parts() {
    let step = |it| format!("store volatile i32 {it}, ptr %data\n");
    let body: String = (0..500).map(step).collect();
    let kernel = |it| format!("define amdgpu_kernel void @k{it}(ptr %data) {{ {body} ret void }}");
    let ir: String = (0..4).map(kernel).collect();
    let in_parts = compile(uncached(), &ir).unwrap();
    let whole = compile(uncached().with_split_kernels(false), &ir).unwrap();
    // Each part's code is padded.
    assert!(in_parts.bytes().len() > whole.bytes().len());

    for name in ON_IR {
        let seen = Arc::new(Mutex::new(Vec::new()));
        let record = seen.clone();
        let count = move |job: &mut Job| {
            record.lock().unwrap().push(job.module().kernels().count());
            Ok(())
        };
        let compiler = Compiler::with_hooks(uncached(), At(name, count));
        let hooked = compiler.compile_llvm("test", ir.as_bytes()).unwrap();
        assert_eq!(*seen.lock().unwrap(), [4], "{name}");
        assert!(hooked.bytes().len() > whole.bytes().len(), "{name}");
    }
}
