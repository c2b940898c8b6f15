//! Making one code object, with diagnostics at their operations.

use super::{Plan, launches};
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
    plan: &'a Plan<'c>,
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
    pub fn new(plan: &'a Plan<'c>, configuration: &'a Configuration) -> Self {
        Self {
            module: plan.module,
            name: plan.module.name(),
            plan,
            configuration,
        }
    }

    pub fn run(&self, compiler: &Compiler) -> Outcome<'c> {
        if let Err(errors) = lowering::check_lowered(self.module) {
            return Outcome::failure(errors);
        }
        let mlir_error = OnceLock::new();
        let launch_sizes = launches::sizes_above_default(&self.plan.launches, self.configuration);
        let debug_info = self.configuration.options().debug_info();
        let input = self
            .module
            .as_input(
                &self.name,
                &launch_sizes,
                debug_info,
                compiler.interrupt(),
                &mlir_error,
            )
            .with_argument_names(self.plan.argument_names.clone());
        let result = compiler.compile(self.configuration, &input);

        let guard = compiler.options().guard();
        let mut diagnostics: Vec<_> = match (mlir_error.get(), &result) {
            // MLIR's own error has the reason and the operation, and the compiler's has neither.
            (Some(error), _) => vec![error.clone()],
            (None, Ok(object)) => self.module.locate(object.warnings(), guard),
            (None, Err(error)) => self.module.locate(error.diagnostics(), guard),
        };
        let Ok(object) = result else {
            return Outcome::failure(diagnostics);
        };
        let errors = launches::check(&self.plan.launches, &object);
        let object = errors.is_empty().then_some(object);
        diagnostics.extend(errors);
        Outcome {
            object,
            diagnostics,
        }
    }
}
