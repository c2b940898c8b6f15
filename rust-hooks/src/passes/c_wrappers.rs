//! Undoes the C wrappers that `convert-gpu-to-rocdl` gives each `func.func`, where they cannot work.
//!
//! A function that is defined gets a wrapper that calls it, which a kernel may not have. One that is
//! only declared gets a body that calls its wrapper, which a library is unlikely to define.

use crate::{llvm::Module, support::Result};

const PREFIX: &str = "_mlir_ciface_";

/// `is_in_library` says whether a file of the user's defines a name.
pub fn run(module: &mut Module, is_in_library: impl Fn(&str) -> Result<bool>) -> Result<()> {
    let mut forwarders = Vec::new();
    for wrapper in module.functions() {
        let name = wrapper.name();
        let Some(wrapped) = name.strip_prefix(PREFIX).and_then(|it| module.function(it)) else {
            continue;
        };
        if wrapped.is_kernel() {
            if !wrapper.is_used() && wrapped.calls().any(|call| call.function() == wrapper) {
                wrapper.erase();
            }
        } else if wrapper.is_declaration()
            && wrapper.calls().any(|call| call.function() == wrapped)
            && !is_in_library(&name)?
        {
            forwarders.push(wrapped.name());
        }
    }
    module.sweep();
    for name in forwarders {
        module.delete_body(&name);
    }
    Ok(())
}
