//! Making one code object, with diagnostics at their operations.

use crate::{
    lowering,
    mlir::{GpuModule, Located},
};
use mlir_hsaco_core::{CodeObject, Compiler, Configuration};
use std::sync::OnceLock;

/// One code object to make.
pub struct Task<'a, 'c> {
    /// The planned module, or a lowered copy of it.
    pub module: GpuModule<'c>,
    /// The planned module's.
    pub name: String,
    pub configuration: &'a Configuration,
    pub wants_listings: bool,
}

pub struct Outcome<'c> {
    /// `None` if one of the diagnostics is an error.
    pub object: Option<CodeObject>,
    pub diagnostics: Vec<Located<'c>>,
}

impl<'c> Outcome<'c> {
    pub fn failure(diagnostics: Vec<Located<'c>>) -> Self {
        Self {
            object: None,
            diagnostics,
        }
    }
}

impl<'a, 'c> Task<'a, 'c> {
    pub fn new(module: GpuModule<'c>, configuration: &'a Configuration) -> Self {
        Self {
            module,
            name: module.name(),
            configuration,
            wants_listings: false,
        }
    }

    pub fn run(&self, compiler: &Compiler) -> Outcome<'c> {
        if let Err(errors) = lowering::check_lowered(self.module) {
            return Outcome::failure(errors);
        }
        let mlir_error = OnceLock::new();
        let mut input = self.module.as_input(&self.name, &mlir_error);
        if self.wants_listings {
            input = input.with_listings();
        }
        let result = compiler.compile(self.configuration, &input);

        let guard = compiler.options().guard();
        let locate = |diagnostic| self.module.locate(diagnostic, guard);
        let diagnostics = match (mlir_error.get(), &result) {
            // MLIR's own error has the reason and the operation, and the compiler's has neither.
            (Some(error), _) => vec![error.clone()],
            (None, Ok(object)) => object.warnings().iter().map(locate).collect(),
            (None, Err(error)) => error.diagnostics().iter().map(locate).collect(),
        };
        Outcome {
            object: result.ok(),
            diagnostics,
        }
    }
}
