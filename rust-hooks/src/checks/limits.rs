//! Memory that does not fit. The back end counts in 32 bits, and knows nothing of the LDS that was
//! made dynamic.

use crate::{
    analysis::LdsUse,
    config::{Limits, Target},
    llvm::{Function, Instruction, Module},
    support::Diagnostic,
};

#[derive(Clone, Copy)]
pub enum Memory {
    Lds,
    Scratch,
}

pub fn check<'m>(
    module: &'m Module,
    target: &Target,
    lds: &LdsUse<'m>,
    dynamic_lds_bytes: impl Fn(Function) -> u64,
) -> Vec<Diagnostic> {
    let (limits, chip) = (Limits::of(target), &target.chip);
    let mut errors = Vec::new();
    for kernel in module.kernels() {
        let need = lds
            .static_bytes(kernel)
            .saturating_add(dynamic_lds_bytes(kernel));
        if need > limits.lds_bytes {
            let (name, limit) = (kernel.name(), limits.lds_bytes);
            errors.push(too_much(Memory::Lds, &name, need, limit, chip));
        }
    }
    for function in module.definitions() {
        let slots = function.instructions();
        let need = slots
            .filter_map(Instruction::allocated_bytes)
            .fold(0, u64::saturating_add);
        // Lifetimes let slots overlap, so nearer the limit only the back end can tell.
        if need > i32::MAX as u64 {
            let (name, limit) = (function.name(), limits.scratch_bytes);
            errors.push(too_much(Memory::Scratch, &name, need, limit, chip));
        }
    }
    errors
}

pub fn too_much(memory: Memory, function: &str, need: u64, limit: u64, chip: &str) -> Diagnostic {
    let (memory, owner, advice) = match memory {
        Memory::Lds => ("LDS", "work-group", "Use smaller tiles"),
        Memory::Scratch => ("scratch", "work-item", "Move large arrays to global memory"),
    };
    let message = format!(
        "'{function}' needs {need} bytes of {memory}, but a {owner} on {chip} can have {limit}. \
         {advice}"
    );
    Diagnostic::error(message).at_symbol(function)
}
