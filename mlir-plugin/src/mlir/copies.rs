//! Refuses a host whose MLIR is another copy than ours. Each has its own registries and type
//! identities, so neither can use the other's passes or operations.

use super::{bridge, handles::Operation};
use mlir_hsaco_core::{Result, internal::caller_has_copy};

const SECOND_COPY: &str = "the host has a copy of MLIR of its own, and this library uses another. \
    Link MLIRHsaco::Static in place of it, or pass text or bytecode to mlirHsacoCompileMlir";

/// One of `MLIRContext`'s messages, which every program that has a context keeps.
const MESSAGE: &str = "a dialect with namespace '";

/// For a call that is given nothing of the host's MLIR.
pub fn check_callers() -> Result<()> {
    if caller_has_copy(MESSAGE, bridge::mlirHsacoAddressInMlir()) {
        return Err(SECOND_COPY.into());
    }
    Ok(())
}

impl Operation<'_> {
    pub fn check_copy(self) -> Result<()> {
        // SAFETY: the operation is alive, and this calls no function of MLIR's.
        if unsafe { bridge::mlirHsacoIsOfOurMlir(self) } {
            return Ok(());
        }
        Err(SECOND_COPY.into())
    }
}
