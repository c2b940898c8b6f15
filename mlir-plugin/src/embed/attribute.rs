//! A code object as an attribute of its `gpu.module`.

use super::dynamic_lds;
use crate::{
    compile::Plan,
    mlir::{GpuModule, Rewriter},
};
use mlir_hsaco_core::{CodeObject, Configuration, Result};
use std::slice;

/// The attributes of `gpu.module` itself.
const RESERVED_NAMES: [&str; 3] = ["sym_name", "targets", "offloadingHandler"];

/// Refuses a plan that the attribute cannot hold.
pub fn check_plan(plan: &Plan) -> Result<()> {
    let name = plan.first_configuration().options().gpu_binary_annotation();
    if RESERVED_NAMES.contains(&name.as_str()) {
        let message = format!(
            "gpu-binary-annotation is '{name}', which gpu.module uses itself. Pick another name"
        );
        return Err(message.into());
    }
    let chips: Vec<_> = plan.configurations().map(Configuration::chip).collect();
    if chips.len() > 1 {
        let message = format!(
            "the module is to be compiled for {}, but the attribute holds one code object. Set \
             chip to one of them, or use gpu-to-hsaco-binary",
            chips.join(" and ")
        );
        return Err(message.into());
    }
    Ok(())
}

pub fn attach(rewriter: &Rewriter, module: GpuModule, name: &str, object: &CodeObject) {
    rewriter.set_bytes(module.operation(), name, object.bytes());
    dynamic_lds::record(rewriter, module.operation(), slice::from_ref(object));
}
