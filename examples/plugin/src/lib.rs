//! An `mlir-opt` plugin with the passes `my-hsaco` and `my-hsaco-binary`.

use mlir_hsaco::{Diagnostic, Job};

mlir_hsaco::plugin!("my-hsaco", |job: &mut Job| {
    for kernel in job.module().kernels() {
        kernel.set_attribute("amdgpu-waves-per-eu", "4,4");
        for division in kernel.instructions().filter(|it| it.opcode() == "fdiv") {
            job.emit(Diagnostic::warning("division is slow").at(division));
        }
    }
    job.run_default_pipeline()
});
