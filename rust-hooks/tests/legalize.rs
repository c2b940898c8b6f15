//! No hook can skip or undo what a correct object depends on.

mod common;

use common::{At, adder, uncached};
use mlir_hsaco_core::{CodeObject, Compiler, Hooks, Job, Options, Result, llvm::Builder};

fn compile_with_listings(
    options: Options,
    hooks: impl Hooks + 'static,
    ir: &str,
) -> Result<CodeObject> {
    Compiler::with_hooks(options, hooks).compile_llvm("test", ir.as_bytes())
}

#[test]
fn a_pipeline_of_its_own_keeps_a_wrapping_index() {
    let ir = "define amdgpu_kernel void @look_up(ptr %out, ptr %table, i8 %x) {
      %sum = add i8 %x, 30
      %index = sext i8 %sum to i64
      %entry = getelementptr inbounds i32, ptr %table, i64 %index
      %value = load i32, ptr %entry
      store i32 %value, ptr %out
      ret void
    }";
    let own = |job: &mut Job| job.run_passes("default<O2>");
    let object = compile_with_listings(uncached().with_chip("gfx1100"), own, ir).unwrap();
    // The 30 elements must not become an offset of 120 bytes.
    let isa = object.isa().unwrap();
    assert!(isa.contains(", 30") && !isa.contains("0x78"), "{isa}");
}

#[test]
fn another_target_is_refused_after_each_hook() {
    for hook in ["before_link", "optimize_llvm", "after_optimize"] {
        for (name, value) in [
            ("target-cpu", "gfx1100"),
            ("target-features", "+gfx11-insts"),
        ] {
            let mark = move |job: &mut Job| {
                job.module()
                    .kernels()
                    .for_each(|kernel| kernel.set_attribute(name, value));
                Ok(())
            };
            let error = compile_with_listings(uncached(), At(hook, mark), &adder(1)).unwrap_err();
            assert!(
                error
                    .to_string()
                    .contains("'add' is marked for another target"),
                "{error}"
            );
        }
    }
}

/// The optimiser has noted by then that the kernel needs none of these inputs.
#[test]
fn a_late_read_gets_its_input() {
    let inputs = [
        (
            "llvm.amdgcn.workitem.id.y",
            ".amdhsa_system_vgpr_workitem_id 1",
        ),
        (
            "llvm.amdgcn.workgroup.id.z",
            ".amdhsa_system_sgpr_workgroup_id_z 1",
        ),
    ];
    let ir = "define amdgpu_kernel void @fill(ptr %out) { store i32 7, ptr %out  ret void }";
    for (intrinsic, directive) in inputs {
        let read = move |job: &mut Job| {
            let module = job.module();
            let store = module
                .instructions()
                .find(|it| it.opcode() == "store")
                .unwrap();
            let id = module.declare_function(intrinsic, module.integer_type(32), &[]);
            store.set_operand(0, Builder::before(store).call(id, &[]));
            Ok(())
        };
        let object = compile_with_listings(uncached(), At("after_optimize", read), ir).unwrap();
        assert!(object.isa().unwrap().contains(directive), "{intrinsic}");
    }
}
