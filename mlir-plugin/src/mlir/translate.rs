//! From a `gpu.module` to LLVM IR, and from a diagnostic about that IR back.

use super::{
    bridge::{self, LocateRequest, NamedInteger, Place, Text, TranslateRequest},
    diagnostic::Located,
    handles::GpuModule,
};
use mlir_hsaco_core::{
    Diagnostic, Error, Input, Result,
    internal::Guard,
    llvm_sys::prelude::{LLVMContextRef, LLVMModuleRef},
};
use std::{ptr, sync::OnceLock};

const CANNOT_TRANSLATE: &str = "cannot translate to LLVM IR";

impl<'c> GpuModule<'c> {
    /// The module as the compiler's input, whose kernels have limits that fit the launch sizes
    /// unless they state their own. If MLIR cannot translate it, `mlir_error` gets why.
    pub fn as_input<'a>(
        self,
        name: &str,
        launch_sizes: &'a [(&str, u32)],
        adds_line_tables: bool,
        mlir_error: &'a OnceLock<Located<'c>>,
    ) -> Input<'a> {
        // SAFETY: the compiler lends a live context, which it uses on this thread alone.
        let translate = move |context, guard| unsafe {
            self.translate(context, guard, launch_sizes, adds_line_tables, mlir_error)
        };
        // SAFETY: the bridge makes the module in that context, and releases it to the context.
        let input = unsafe { Input::from_front_end(name, translate) };
        input.with_thread_limit(self.context().thread_count())
    }

    /// # Safety
    /// `llvm_context` is alive, and no other thread uses it.
    unsafe fn translate(
        self,
        llvm_context: LLVMContextRef,
        guard: Guard,
        launch_sizes: &[(&str, u32)],
        adds_line_tables: bool,
        mlir_error: &OnceLock<Located<'c>>,
    ) -> Result<LLVMModuleRef> {
        let launch_sizes = NamedInteger::list(launch_sizes);
        let mut request = TranslateRequest {
            module: self,
            launch_sizes: launch_sizes.as_ptr(),
            launch_size_count: launch_sizes.len(),
            adds_line_tables,
            llvm_context,
            llvm_module: ptr::null_mut(),
        };
        // SAFETY: the bridge copies a module that translation would change, so this only reads it.
        // The capture keeps diagnostics from any handler in Rust.
        let translate = || unsafe { guard.run(bridge::mlirHsacoTranslate, &mut request) };
        let (outcome, diagnostics) = self.context().capture_diagnostics(translate);
        if let Err(failure) = outcome {
            return Err(Error::crash(format!("{CANNOT_TRANSLATE}: {failure}")));
        }
        if !request.llvm_module.is_null() {
            return Ok(request.llvm_module);
        }
        // Those that follow only say that the operations around it failed too.
        if let Some(first) = diagnostics.into_iter().find(Located::is_error) {
            let message = format!("{CANNOT_TRANSLATE}: {}", first.diagnostic.message());
            mlir_error.get_or_init(|| first.location.error(message));
        }
        Err(CANNOT_TRANSLATE.into())
    }

    /// Puts each diagnostic at its operation, or else at its symbol, or else at the module.
    pub fn locate(self, diagnostics: &[Diagnostic], guard: Guard) -> Vec<Located<'c>> {
        let mut places: Vec<_> = diagnostics.iter().map(place_of).collect();
        let mut request = LocateRequest {
            module: self,
            places: places.as_mut_ptr(),
            place_count: places.len(),
        };
        if diagnostics.iter().any(|it| it.symbol().is_some()) {
            // SAFETY: the bridge checks the symbols and the positions, and changes only a copy of
            // the module. The capture keeps diagnostics from any handler in Rust.
            let locate = || unsafe { guard.run(bridge::mlirHsacoLocate, &mut request) };
            // What it found before a failure is still right.
            _ = self.context().capture_diagnostics(locate);
        }
        let locations = places
            .iter()
            .map(|it| it.location.unwrap_or(self.location()));
        locations
            .zip(diagnostics)
            .map(|(at, it)| at.diagnose(it.clone()))
            .collect()
    }
}

fn place_of<'c>(diagnostic: &Diagnostic) -> Place<'c, '_> {
    Place {
        symbol: Text::new(diagnostic.symbol().unwrap_or_default()),
        has_instruction: diagnostic.instruction().is_some(),
        instruction: diagnostic.instruction().unwrap_or(0),
        location: None,
    }
}
