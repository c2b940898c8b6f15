//! A code object as an attribute of its `gpu.module`.

use super::dynamic_lds;
use crate::{
    compile::{CompiledModule, Plan},
    mlir::Rewriter,
};
use mlir_hsaco_core::Configuration;

/// The attributes of `gpu.module` itself.
const RESERVED_NAMES: [&str; 3] = ["sym_name", "targets", "offloadingHandler"];

/// Why the attribute cannot hold the plan's objects, if it cannot.
pub fn fault_of(plan: &Plan) -> Option<String> {
    let name = plan
        .configurations()
        .next()?
        .options()
        .gpu_binary_annotation();
    if RESERVED_NAMES.contains(&name.as_str()) {
        return Some(format!(
            "gpu-binary-annotation is '{name}', which gpu.module uses itself. Pick another name"
        ));
    }
    let chips: Vec<_> = plan.configurations().map(Configuration::chip).collect();
    (chips.len() > 1).then(|| {
        format!(
            "the module is to be compiled for {}, but the attribute holds one code object. Set \
             chip to one of them, or use gpu-to-hsaco-binary",
            chips.join(" and ")
        )
    })
}

pub fn attach(rewriter: &Rewriter, module: &CompiledModule, name: &str) {
    let operation = module.plan.module.operation();
    rewriter.set_bytes(operation, name, module.objects[0].bytes());
    dynamic_lds::record(rewriter, operation, module.objects);
}
