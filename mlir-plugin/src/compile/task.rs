//! Making one code object, with diagnostics at their operations.

use super::{Plan, launches, places, source::Source};
use crate::mlir::{KernelTable, Located, TranslateFailure};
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
    pub objects: &'a [CodeObject],
    /// One for each object, if they are for a `gpu.binary`.
    pub tables: Vec<KernelTable<'c>>,
}

/// `table` gets the object's kernel table, if one is wanted. `ordinal` tells apart the files of
/// objects that have one module's name and one chip.
pub fn compile_object<'c>(
    compiler: &Compiler,
    plan: &Plan<'c>,
    configuration: &Configuration,
    table: Option<&OnceLock<KernelTable<'c>>>,
    ordinal: usize,
) -> Outcome<Located<'c>> {
    let (source, failure) = (Source::new(plan, configuration), TranslateFailure::new());
    let (context, name) = (plan.module.context(), plan.module.name());
    let input = context
        .input(&name, || source.lowered(), &source.translation, &failure)
        .with_ordinal(ordinal)
        .with_front_end(&source)
        .with_argument_names(plan.argument_names.clone());
    let object = match (compiler.compile(configuration, &input), failure.get()) {
        (Ok(object), _) => object,
        (Err(_), Some(errors)) => return Outcome::failure(errors.clone()),
        (Err(error), None) => {
            return Outcome::failure(places::locate(error.diagnostics(), &source, None));
        }
    };

    let mut diagnostics =
        places::locate(object.warnings(), &source, Some((compiler, configuration)));
    let mut errors = launches::check(&plan.launches, &object, configuration);
    if let Some(table) = table {
        match source.kernel_table(&object) {
            Ok(made) => _ = table.set(made),
            Err(more) => errors.extend(more),
        }
    }
    let object = errors.is_empty().then_some(object);
    diagnostics.extend(errors);
    Outcome {
        object,
        diagnostics,
    }
}
