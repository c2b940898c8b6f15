//! Compiling a module in one piece, or its independent kernels as separate units.

use super::{
    compilation::Compilation,
    partition::{Part, partition},
    pressure,
    recipe::{Product, Recipe},
};
use crate::{
    explain::{LoadInput, locate_all},
    host::{self, catch_panic},
    llvm::Module,
    stages::{self, Dump, Source, Unit},
    support::{Error, Result, without_repeats},
    values::{Executor, Relocatable},
};
use std::sync::OnceLock;
use tracing::info_span;

/// The stages that each unit goes through.
pub type Stages<'a> = &'a (dyn Fn(Source, LoadInput) -> Result<Relocatable> + Sync);

pub fn is_split(module: &Module, recipe: &Recipe) -> bool {
    recipe.settings.options.split_kernels() && module.kernels().nth(1).is_some()
}

pub fn compile_each(
    module: Module,
    compilation: Compilation,
    executor: &Executor,
    stages: Stages,
) -> Result<Vec<Relocatable>> {
    if is_split(&module, compilation.recipe) {
        // Some of these faults lie between kernels.
        stages::check_input(&module)?;
        let libraries = &compilation.recipe.settings.libraries;
        let parts = info_span!("split").in_scope(|| partition(&module, libraries))?;
        let objects = compile_parts(&parts, compilation, executor, stages)?;
        // Two copies of a library's variable would be two variables.
        let with_state = objects.iter().filter(|it| it.info.has_library_state);
        if !objects.is_empty() && with_state.count() <= 1 {
            return Ok(objects);
        }
    }
    Ok(vec![compile_unit(
        module,
        compilation.load_source,
        compilation,
        stages,
    )?])
}

/// `reload` makes the module again.
fn compile_unit(
    module: Module,
    reload: LoadInput,
    compilation: Compilation,
    stages: Stages,
) -> Result<Relocatable> {
    let object = run_stages(module, &[], compilation, stages)?;
    // A user's hooks must run only once.
    if compilation.recipe.hooks.is_custom {
        return Ok(object);
    }
    let (chip, no_dump) = (&compilation.recipe.settings.target.chip, Dump::new(None));
    pressure::relieve(object, chip, |spared, is_trial| {
        let dump = if is_trial { &no_dump } else { compilation.dump };
        run_stages(
            reload()?,
            spared,
            Compilation {
                dump,
                ..compilation
            },
            stages,
        )
    })
}

/// Runs the stages, and points their diagnostics at the unit's input.
fn run_stages(
    module: Module,
    spared_kernels: &[String],
    compilation: Compilation,
    stages: Stages,
) -> Result<Relocatable> {
    let (settings, dump) = (
        compilation.recipe.settings.clone(),
        compilation.dump.clone(),
    );
    let mut unit = Unit::new(module, settings, dump, compilation.interrupt.clone());
    unit.spared_kernels = spared_kernels.into();
    let source = Source(unit);
    let mut outcome = stages(source, compilation.load_input);
    match &mut outcome {
        Ok(object) => locate_all(object.info.diagnostics_mut(), compilation.load_input),
        Err(error) => locate_all(&mut error.diagnostics, compilation.load_input),
    }
    outcome
}

fn compile_parts(
    parts: &[Part],
    compilation: Compilation,
    executor: &Executor,
    stages: Stages,
) -> Result<Vec<Relocatable>> {
    let outcomes: Vec<_> = parts.iter().map(|_| OnceLock::new()).collect();
    let span = tracing::Span::current();
    let llvm_options = compilation.recipe.settings.options.llvm_options();
    let task = |index: usize| {
        let compile = || {
            compilation.interrupt.check()?;
            let compile = || compile_part(&parts[index], index, compilation, stages);
            host::with_llvm_options(&llvm_options, compile)
        };
        outcomes[index].get_or_init(|| host::enter(|| span.in_scope(|| catch_panic(compile))));
    };
    host::wait_for_threads(|| executor(parts.len(), &task));

    let (mut objects, mut failures) = (Vec::new(), Vec::new());
    for outcome in outcomes {
        match outcome.into_inner().expect("the executor runs every unit") {
            Ok(object) => objects.push(object),
            Err(error) => failures.extend(error.diagnostics),
        }
    }
    // A function that several units copy is reported by each.
    Error::check(without_repeats(failures))?;
    Ok(objects)
}

fn compile_part(
    part: &Part,
    index: usize,
    whole: Compilation,
    stages: Stages,
) -> Result<Relocatable> {
    let build = || {
        let load_input = &|| Module::parse(&part.bitcode, whole.guard);
        let load_unit = &|| {
            let module = info_span!("split").in_scope(load_input)?;
            for copy in part.copies.iter().filter_map(|name| module.global(name)) {
                copy.internalize();
            }
            Ok(module)
        };
        let compilation = Compilation {
            dump: &whole.dump.subfolder(&format!("unit-{index}"))?,
            load_input,
            ..whole
        };
        compile_unit(load_unit()?, load_unit, compilation, stages)
    };
    let Some(cache) = whole.cache else {
        return build();
    };
    let key = whole.recipe.key(Product::Unit(&part.copies), &part.bitcode);
    let (object, _) = cache.get_or_build(key, build)?;
    Ok(object)
}
