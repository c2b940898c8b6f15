//! The last look at a linked code object.

use crate::{
    checks::stack,
    support::{Diagnostic, Error, Result},
    values::{KernelInfo, SharedObject, Spill},
};
use code_object::Elf;
use std::collections::HashMap;

/// Checks the object, and records what only its metadata can tell.
pub fn verify(mut object: SharedObject) -> Result<SharedObject> {
    let _span = tracing::info_span!("verify").entered();
    let warnings = check_code_object(&object).map_err(|it| it.after(&object.info.warnings))?;
    object.info.warnings.extend(warnings);
    for kernel in Elf::parse(&object.bytes)?.metadata()?.kernels {
        let info = object.info.kernel_mut(&kernel.name);
        info.max_work_group_size = kernel.max_work_group_size;
        info.static_lds_bytes = kernel.lds_bytes;
        if kernel.spills_to_scratch() {
            info.spill = Some(Spill {
                vgprs: kernel.vgpr_spills,
                scratch_bytes: kernel.scratch_bytes,
            });
        }
    }
    Ok(object)
}

/// Checks that every kernel is whole and that nothing is undefined. Returns the warnings that only
/// the result can decide.
pub fn check_code_object(object: &SharedObject) -> Result<Vec<Diagnostic>> {
    let elf = Elf::parse(&object.bytes)?;
    let (metadata, exports) = (elf.metadata()?, elf.dynamic_symbols()?);
    let mut diagnostics = Vec::new();
    for (name, symbol) in &exports {
        if !symbol.is_defined {
            let message = format!("the code object has the undefined symbol '{name}'");
            diagnostics.push(Diagnostic::error(message));
        }
    }
    let described: HashMap<_, _> = metadata.kernels.iter().map(|it| (&it.name, it)).collect();
    for (name, info) in &object.info.kernels {
        let has_code = exports.get(name).is_some_and(|code| code.size > 0);
        let is_defined = |symbol| exports.get(symbol).is_some_and(|it| it.is_defined);
        diagnostics.extend(match described.get(name) {
            _ if !has_code => Some(lacking("code", name)),
            None => Some(lacking("metadata", name)),
            Some(kernel) if !is_defined(&kernel.symbol) => Some(lacking("descriptor", name)),
            Some(kernel) if kernel.has_dynamic_stack(exports[&kernel.symbol].bytes) => {
                Some(stack_warning(name, info))
            }
            Some(_) => None,
        });
    }
    Error::check(diagnostics)
}

fn lacking(part: &str, kernel: &str) -> Diagnostic {
    let message = format!(
        "the code object has no {part} for kernel '{kernel}'. A kernel must not be removed, \
         renamed or left with nothing but undefined behaviour"
    );
    Diagnostic::error(message).at_symbol(kernel)
}

fn stack_warning(kernel: &str, info: &KernelInfo) -> Diagnostic {
    let unmarked = "a function that it calls is not marked norecurse";
    let known = info.stack_warning.clone();
    known.unwrap_or_else(|| stack::warning(kernel, unmarked))
}
