//! Making one code object, with diagnostics at their operations.

use super::{Plan, launches};
use crate::{
    lowering,
    mlir::{GpuModule, Located},
};
use mlir_hsaco_core::{CodeObject, Compiler, Configuration};
use std::sync::OnceLock;

pub struct Outcome<D> {
    /// `None` if one of the diagnostics is an error.
    pub object: Option<CodeObject>,
    pub diagnostics: Vec<D>,
}

impl<D> Outcome<D> {
    pub fn failure(diagnostics: Vec<D>) -> Self {
        Self {
            object: None,
            diagnostics,
        }
    }
}

/// A module with the code objects of its plan.
pub struct CompiledModule<'a, 'c> {
    pub plan: &'a Plan<'c>,
    /// What the first object was made from: the planned module, or a lowered copy of it.
    pub lowered: GpuModule<'c>,
    pub objects: &'a [CodeObject],
}

/// `module` is the planned one, or a lowered copy of it.
pub fn compile_object<'c>(
    compiler: &Compiler,
    plan: &Plan<'c>,
    module: GpuModule<'c>,
    configuration: &Configuration,
) -> Outcome<Located<'c>> {
    if let Err(errors) =
        lowering::check_lowered(module).and(lowering::check_vectors(module.operation()))
    {
        return Outcome::failure(errors);
    }
    let mlir_error = OnceLock::new();
    let launch_sizes = launches::sizes_above_default(&plan.launches, configuration);
    let debug_info = configuration.options().debug_info();
    let input = module
        .as_input(&plan.module.name(), &launch_sizes, debug_info, &mlir_error)
        .with_argument_names(plan.argument_names.clone());
    let result = compiler.compile(configuration, &input);

    let guard = compiler.options().guard();
    let mut diagnostics: Vec<_> = match (mlir_error.get(), &result) {
        // MLIR's own error has the reason and the operation, and the compiler's has neither.
        (Some(error), _) => vec![error.clone()],
        (None, Ok(object)) => module.locate(object.warnings(), guard),
        (None, Err(error)) => module.locate(error.diagnostics(), guard),
    };
    let Ok(object) = result else {
        return Outcome::failure(diagnostics);
    };
    let errors = launches::check(&plan.launches, &object, configuration);
    let object = errors.is_empty().then_some(object);
    diagnostics.extend(errors);
    Outcome {
        object,
        diagnostics,
    }
}
