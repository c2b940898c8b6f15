//! The passes, for a pass manager or for pipeline text.

use crate::{
    error::{Status, status},
    handles::MlirPass,
    options::{Options, compiler_of},
    text::Text,
};
use hsaco::internal::{PassKind, create_raw_pass, register_passes_of};

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoCreateGpuToHsacoPass(options: Option<&Options>) -> MlirPass {
    let ptr = create_raw_pass(PassKind::Attribute, compiler_of(options));
    MlirPass { ptr }
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoCreateGpuToHsacoBinaryPass(options: Option<&Options>) -> MlirPass {
    let ptr = create_raw_pass(PassKind::Binary, compiler_of(options));
    MlirPass { ptr }
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoCreateGpuLowerToHsacoPass(options: Option<&Options>) -> MlirPass {
    let ptr = create_raw_pass(PassKind::Lower, compiler_of(options));
    MlirPass { ptr }
}

#[unsafe(no_mangle)]
extern "C" fn mlirHsacoRegisterPasses(name: Text, options: Option<&Options>) -> Status {
    status(|| register_passes_of(&name.owned(), &compiler_of(options)))
}
