//! An `mlir-opt` plugin that counts each kernel's stores to global memory, over all work-items, in
//! the 64-bit variable `KERNEL_stores`.

use mlir_hsaco::{
    Diagnostic, Job, Result,
    llvm::{Builder, Function, Instruction, address_space::*},
};

const COUNTING: &str = r#"
define void @count_global(ptr addrspace(1) %counter) alwaysinline {
  atomicrmw add ptr addrspace(1) %counter, i64 1 syncscope("agent") monotonic
  ret void
}

; Where a flat pointer leads is known only at run time.
define void @count_flat(ptr addrspace(1) %counter, ptr %address) alwaysinline {
  %is_lds = call i1 @llvm.amdgcn.is.shared(ptr %address)
  %is_scratch = call i1 @llvm.amdgcn.is.private(ptr %address)
  %is_local = or i1 %is_lds, %is_scratch
  br i1 %is_local, label %done, label %global
global:
  call void @count_global(ptr addrspace(1) %counter)
  br label %done
done:
  ret void
}"#;

mlir_hsaco::plugin!("count-stores", |job: &mut Job| {
    // First, so that only the stores which the optimiser leaves are counted.
    job.run_default_pipeline()?;
    warn_of_uncounted(job);
    job.link_ir(counters(job) + COUNTING)?;
    for kernel in job.module().kernels() {
        instrument(job, kernel)?;
    }
    job.run_passes("always-inline,globaldce")
});

fn counters(job: &Job) -> String {
    let mut text = String::new();
    for kernel in job.module().kernels() {
        // In hexadecimal, any name stays a name.
        let name: String = kernel
            .name()
            .bytes()
            .map(|it| format!("\\{it:02X}"))
            .collect();
        text += &format!("@\"{name}_stores\" = addrspace(1) global i64 0\n");
    }
    text
}

/// Those that may reach global memory.
fn stores(function: Function<'_>) -> impl Iterator<Item = Instruction<'_>> {
    function.instructions().filter(|it| {
        let space = it.operands().nth(1).and_then(|it| it.ty().address_space());
        it.opcode() == "store" && matches!(space, Some(GLOBAL | FLAT))
    })
}

fn instrument(job: &Job, kernel: Function) -> Result<()> {
    let module = job.module();
    let counter = module.variable(&format!("{}_stores", kernel.name()));
    let counter = counter.ok_or("the counter is missing")?.into();
    for store in stores(kernel) {
        let address = store.operands().nth(1).ok_or("a store has an address")?;
        let (name, arguments) = match address.ty().address_space() {
            Some(GLOBAL) => ("count_global", vec![counter]),
            _ => ("count_flat", vec![counter, address]),
        };
        let count = module.function(name).ok_or("the snippet is missing")?;
        Builder::before(store).call(count, &arguments);
    }
    Ok(())
}

fn warn_of_uncounted(job: &Job) {
    for function in job.module().definitions().filter(|it| !it.is_kernel()) {
        if let Some(store) = stores(function).next() {
            let message = "the stores of a function that is not inlined are not counted";
            job.emit(Diagnostic::warning(message).at(store));
        }
    }
}
