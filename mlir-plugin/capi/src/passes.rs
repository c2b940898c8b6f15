//! The passes, for a pass manager or for pipeline text.

use crate::{
    error::{Status, status},
    handles::MlirPass,
    options::{Options, compiler_of},
    text::Text,
};
use hsaco::internal::{PassKind, check_callers, create_raw_pass, register_passes_of};
use std::ptr;

fn create(kind: PassKind, options: Option<&Options>) -> MlirPass {
    let ptr = match check_callers() {
        Ok(()) => create_raw_pass(kind, compiler_of(options)),
        Err(error) => {
            // A caller that has not checked has no other way to learn why.
            eprintln!("{error}");
            ptr::null_mut()
        }
    };
    MlirPass { ptr }
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoCheckHostMlir() -> Status {
    status(check_callers)
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoCreateGpuToHsacoPass(options: Option<&Options>) -> MlirPass {
    create(PassKind::Attribute, options)
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoCreateGpuToHsacoBinaryPass(options: Option<&Options>) -> MlirPass {
    create(PassKind::Binary, options)
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoCreateGpuLowerToHsacoPass(options: Option<&Options>) -> MlirPass {
    create(PassKind::Lower, options)
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoRegisterPasses(name: Text, options: Option<&Options>) -> Status {
    status(|| register_passes_of(&name.owned(), &compiler_of(options)))
}
