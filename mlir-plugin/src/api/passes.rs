//! Handing the passes to MLIR: one for a pass manager, or all by name.

use crate::{
    mlir,
    passes::{HsacoPass, PassKind},
};
use mlir_hsaco_core::{Compiler, Hooks, Options, Result};
use std::ffi::c_void;

/// An `mlir::Pass` for the caller to own.
pub fn create_raw_pass(kind: PassKind, compiler: Compiler) -> *mut c_void {
    mlir::create_pass(kind.default_name(), HsacoPass::new(kind, compiler))
}

/// Registers three passes with your hooks, for pipeline text to use: `NAME`, which is
/// `gpu-to-hsaco`; `NAME-binary`; and `NAME-lower`, which is `gpu-lower-to-hsaco` and has that name
/// if `NAME` is `gpu-to-hsaco`. `options` are their defaults.
///
/// Call it before other threads use MLIR's pass registry. It fails if a name is taken.
pub fn register_passes(name: &str, options: Options, hooks: impl Hooks + 'static) -> Result<()> {
    register_passes_of(name, &Compiler::with_hooks(options, hooks))
}

/// The same, with a compiler's options and hooks.
pub fn register_passes_of(name: &str, compiler: &Compiler) -> Result<()> {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"-_".contains(&byte);
    if name.is_empty() || !name.bytes().all(is_allowed) {
        let message = format!("'{name}' cannot be a pass's name: use letters, digits and dashes");
        return Err(message.into());
    }
    mlir::check_callers()?;
    register(name, PassKind::Attribute, compiler)?;
    register(&format!("{name}-binary"), PassKind::Binary, compiler)?;
    if name == PassKind::Attribute.default_name() {
        return register(PassKind::Lower.default_name(), PassKind::Lower, compiler);
    }
    register(&format!("{name}-lower"), PassKind::Lower, compiler)
}

fn register(name: &str, kind: PassKind, compiler: &Compiler) -> Result<()> {
    let compiler = compiler.with_options(compiler.options().clone());
    if !mlir::register_pass(name, HsacoPass::new(kind, compiler)) {
        return Err(format!("a pass named '{name}' is registered already").into());
    }
    Ok(())
}
