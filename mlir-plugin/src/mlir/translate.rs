//! From a `gpu.module` to LLVM IR, and from a diagnostic about that IR back.

use super::{
    bridge::{self, LocateRequest, NamedInteger, Place, Text, TranslateRequest},
    diagnostic::Located,
    handles::{Context, GpuModule, Location},
};
use mlir_hsaco_core::{
    Diagnostic, Error, Input, Result,
    internal::Guard,
    llvm_sys::prelude::{LLVMContextRef, LLVMModuleRef},
};
use std::{ptr, sync::OnceLock};

const CANNOT_TRANSLATE: &str = "cannot translate to LLVM IR";

/// All that translation reads besides the module.
pub struct Translation<'a> {
    /// Kernels get limits that fit these, unless they state their own.
    pub launch_sizes: Vec<(&'a str, u32)>,
    pub adds_line_tables: bool,
}

/// MLIR's own errors, which have the reason and the operation. The compiler's have neither.
pub type TranslateFailure<'c> = OnceLock<Vec<Located<'c>>>;

impl<'c> Context<'c> {
    /// The compiler's input. `module` is called only if that needs the IR.
    pub fn input<'a>(
        self,
        name: &str,
        module: impl Fn() -> Result<GpuModule<'a>, Vec<Located<'c>>> + Sync + 'a,
        translation: &'a Translation,
        failure: &'a TranslateFailure<'c>,
    ) -> Input<'a> {
        let translate = move |llvm_context, guard| {
            let errors = match module() {
                Ok(module) => {
                    // SAFETY: the compiler lends a live context, and uses it on this thread alone.
                    match unsafe { module.translate(llvm_context, guard, translation) }? {
                        Ok(translated) => return Ok(translated),
                        Err(error) => vec![error.keep_in(self)],
                    }
                }
                Err(errors) => errors,
            };
            failure.get_or_init(|| errors);
            Err(CANNOT_TRANSLATE.into())
        };
        // SAFETY: the bridge makes the module in that context, and releases it to the context.
        let input = unsafe { Input::from_front_end(name, translate) };
        input.with_thread_limit(self.thread_count())
    }
}

impl<'c> GpuModule<'c> {
    /// The outer error is a crash.
    ///
    /// # Safety
    /// `llvm_context` is alive, and no other thread uses it.
    unsafe fn translate(
        self,
        llvm_context: LLVMContextRef,
        guard: Guard,
        translation: &Translation,
    ) -> Result<Result<LLVMModuleRef, Located<'c>>> {
        let launch_sizes = NamedInteger::list(&translation.launch_sizes);
        let mut request = TranslateRequest {
            module: self,
            launch_sizes: launch_sizes.as_ptr(),
            launch_size_count: launch_sizes.len(),
            adds_line_tables: translation.adds_line_tables,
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
            return Ok(Ok(request.llvm_module));
        }
        // Those that follow only say that the operations around it failed too.
        Ok(Err(match diagnostics.into_iter().find(Located::is_error) {
            Some(first) => {
                let message = first.diagnostic.message();
                first
                    .location
                    .error(format!("{CANNOT_TRANSLATE}: {message}"))
            }
            None => self.location().error(CANNOT_TRANSLATE),
        }))
    }

    /// For each diagnostic, the location of its operation, or else its symbol's, or else the module's.
    pub fn locate(self, diagnostics: &[Diagnostic], guard: Guard) -> Vec<Location<'c>> {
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
        let location_of = |place: &Place<'c, '_>| place.location.unwrap_or(self.location());
        places.iter().map(location_of).collect()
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
