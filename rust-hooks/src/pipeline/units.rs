//! Taking a module through all of the stages whole, or with `split-kernels` as separate units.

use super::{
    balance::Costs,
    compilation::Compilation,
    partition::{Graph, Roles, may_serve_libraries},
    pressure,
    recipe::{Product, Recipe},
};
use crate::{
    explain::{LoadInput, locate_all},
    llvm::{Format, Module},
    stages::{self, Dump, Source, Unit},
    support::Result,
    values::{Executor, Relocatable},
};
use tracing::info_span;

/// The stages that each unit goes through. With an executor, they may divide its kernels among threads.
pub type Stages<'a> =
    &'a (dyn Fn(Source, Compilation, Option<&Executor>) -> Result<Vec<Relocatable>> + Sync);

/// The input of one unit.
struct Part {
    bitcode: Vec<u8>,
    roles: Roles,
}

pub fn is_split(module: &Module, recipe: &Recipe) -> bool {
    recipe.settings.options.split_kernels() && module.kernels().nth(1).is_some()
}

pub fn is_parallel(module: &Module, recipe: &Recipe) -> bool {
    recipe.is_parallel && module.kernels().nth(1).is_some()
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
        let parts = info_span!("split").in_scope(|| split(&module, compilation.recipe))?;
        let order: Vec<_> = (0..parts.len()).collect();
        let objects = compilation.run_each(executor, &order, |index| {
            compile_part(&parts[index], index, compilation, stages)
        })?;
        // Two copies of a library's variable would be two variables.
        let with_state = objects.iter().filter(|it| it.info.has_library_state);
        if !objects.is_empty() && with_state.count() <= 1 {
            return Ok(objects);
        }
    }
    let executor = is_parallel(&module, compilation.recipe).then_some(executor);
    compile_unit(
        module,
        compilation.load_source,
        compilation,
        executor,
        stages,
    )
}

/// Empty if the module must stay in one piece.
fn split(module: &Module, recipe: &Recipe) -> Result<Vec<Part>> {
    let serves_libraries = may_serve_libraries(module, &recipe.settings.libraries);
    let Some(graph) = Graph::new(module).filter(|_| !serves_libraries) else {
        return Ok(Vec::new());
    };
    let mut groups = graph.groups(true);
    if Costs::new(module, &graph).copies_are_too_dear(&groups) {
        groups = graph.groups(false);
    }
    let mut parts = Vec::new();
    if groups.len() > 1 {
        for part in graph.parts(&groups) {
            let bitcode = module.write_part(&part.members, Format::Bitcode)?;
            parts.push(Part {
                bitcode,
                roles: part.roles,
            });
        }
    }
    Ok(parts)
}

/// `reload` makes the module again.
fn compile_unit(
    module: Module,
    reload: LoadInput,
    compilation: Compilation,
    executor: Option<&Executor>,
    stages: Stages,
) -> Result<Vec<Relocatable>> {
    let objects = run_stages(module, &[], compilation, executor, stages)?;
    // A user's hooks must run only once.
    if compilation.recipe.hooks.is_custom {
        return Ok(objects);
    }
    let (chip, no_dump) = (&compilation.recipe.settings.target.chip, Dump::new(None));
    pressure::relieve(objects, chip, |spared, is_trial| {
        let dump = if is_trial { &no_dump } else { compilation.dump };
        run_stages(
            reload()?,
            spared,
            Compilation {
                dump,
                ..compilation
            },
            executor,
            stages,
        )
    })
}

/// Runs the stages, and points their diagnostics at the unit's input.
fn run_stages(
    module: Module,
    spared_kernels: &[String],
    compilation: Compilation,
    executor: Option<&Executor>,
    stages: Stages,
) -> Result<Vec<Relocatable>> {
    let (settings, dump) = (
        compilation.recipe.settings.clone(),
        compilation.dump.clone(),
    );
    let mut unit = Unit::new(module, settings, dump, compilation.interrupt.clone());
    unit.spared_kernels = spared_kernels.into();
    let mut outcome = stages(Source(unit), compilation, executor);
    match &mut outcome {
        Ok(objects) => {
            let diagnostics = objects.iter_mut().flat_map(|it| it.info.diagnostics_mut());
            locate_all(diagnostics, compilation.load_input);
        }
        Err(error) => locate_all(&mut error.diagnostics, compilation.load_input),
    }
    outcome
}

fn compile_part(
    part: &Part,
    index: usize,
    whole: Compilation,
    stages: Stages,
) -> Result<Vec<Relocatable>> {
    let build = || {
        let load_input = &|| Module::parse(&part.bitcode, whole.guard);
        let load_unit = &|| {
            let module = info_span!("split").in_scope(load_input)?;
            part.roles.apply(&module);
            Ok(module)
        };
        let compilation = Compilation {
            dump: &whole.dump.subfolder(&format!("unit-{index}"))?,
            load_input,
            ..whole
        };
        let mut objects = compile_unit(load_unit()?, load_unit, compilation, None, stages)?;
        Ok(objects.pop().expect("a unit is not split again"))
    };
    let Some(cache) = whole.cache else {
        return Ok(vec![build()?]);
    };
    let key = whole.recipe.key(Product::Unit(&part.roles), &part.bitcode);
    let (object, _) = cache.get_or_build(key, build)?;
    Ok(vec![object])
}
