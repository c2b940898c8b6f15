//! From a front end's module to a code object, top to bottom.

use super::{
    compilation::Compilation,
    cut::{Cut, choose_cut},
    partition::{Part, Partition, plan},
    recipe::Product,
    schedules,
    tries::{self, Attempt},
};
use crate::{
    cache::Lookup,
    explain::locate_all,
    hooks::AfterHooks,
    host::Busy,
    llvm::Module,
    stages::{self, Dump, Front, Source, Unit, Variation, may_version_loops},
    support::Result,
    values::{Linkable, Relocatable, SharedObject},
};
use std::cmp::Reverse;
use tracing::info_span;

/// The code object, and what it was linked from.
pub fn build(module: Module, compilation: Compilation) -> Result<(SharedObject, Linkable)> {
    let _busy = Busy::enter();
    let outcome = compile_to_objects(module, compilation);
    compilation.interrupt.check()?;
    let mut linkable = outcome.map_err(|mut error| {
        locate_all(&mut error.diagnostics, compilation.load_input);
        error
    })?;
    locate_all(linkable.info.diagnostics_mut(), compilation.load_input);
    Ok((link(&linkable, compilation)?, linkable))
}

pub fn link(linkable: &Linkable, compilation: Compilation) -> Result<SharedObject> {
    let object = stages::link_objects(linkable, compilation.guard, compilation.dump)?;
    stages::verify(object)
}

fn compile_to_objects(module: Module, compilation: Compilation) -> Result<Linkable> {
    let Compilation {
        recipe,
        dump,
        interrupt,
        ..
    } = compilation;
    let source = Unit::new(
        module,
        recipe.settings.clone(),
        dump.clone(),
        interrupt.clone(),
    );

    let prepared = stages::prepare(Source(source))?;
    let kernels: Vec<_> = prepared.0.module.kernels().map(|it| it.name()).collect();
    let prepared = recipe.conditions.hooks.before_link(prepared)?;
    let linked = stages::link_libraries(prepared)?;
    let mut front = match recipe.conditions.hooks.optimize(linked)? {
        AfterHooks::Optimized(optimized) => Front::Legal(stages::legalize(optimized)?),
        AfterHooks::Unoptimized(linked) => match choose_cut(&linked) {
            Cut::BeforeOptimizer => Front::Linked(linked),
            Cut::BeforeBackEnd => Front::Legal(stages::legalize(stages::optimize(linked)?)?),
        },
    };

    let partition = info_span!("split").in_scope(|| plan(&front))?;
    let info = front.take_info();
    let objects = match partition {
        Partition::Whole => compile_whole(front, compilation),
        Partition::Balanced(parts) => compile_parts(front, &parts, None, compilation),
        Partition::PerKernel(parts) => compile_parts(front, &parts, compilation.cache, compilation),
    };
    let objects = objects.map_err(|error| error.after(&info.warnings))?;

    interrupt.check()?;
    dump.isa(&objects, &recipe.settings.target, compilation.guard)?;
    stages::gather_objects(objects, info, &kernels)
}

/// The stages that are left, for a module or a part.
fn finish(front: Front, compilation: Compilation) -> Result<Relocatable> {
    let legal = match front {
        Front::Linked(linked) => stages::legalize(stages::optimize(linked)?)?,
        Front::Legal(legal) => legal,
    };
    stages::codegen(
        legal,
        compilation.recipe.conditions.keep,
        compilation.load_input,
    )
}

fn compile_whole(mut front: Front, compilation: Compilation) -> Result<Vec<Relocatable>> {
    let unit = front.unit();
    let may_need_tries = matches!(front, Front::Linked(_)) && may_version_loops(unit)
        || unit.settings.retries_spills
        || unit.info.kernels.values().any(|it| it.fallback.is_some());
    if !may_need_tries || unit.machine.is_customized() {
        return Ok(vec![finish(front, compilation)?]);
    }
    let copy = Part::of_whole(&mut front)?;
    let first = Attempt {
        object: finish(front, compilation)?,
        dump: Dump::Nowhere,
        variation: Variation::default(),
    };
    let best = improve(first, &copy, compilation)?;
    compilation.dump.gather(&[best.dump], compilation.guard)?;
    Ok(vec![best.object])
}

fn compile_parts(
    front: Front,
    parts: &[Part],
    cache: Option<Lookup>,
    compilation: Compilation,
) -> Result<Vec<Relocatable>> {
    let (progress, whole) = (front.progress(), front.into_module());
    let mut order: Vec<_> = (0..parts.len()).collect();
    order.sort_by_key(|&index| Reverse(parts[index].cost));
    let outcome = compilation.run_each(&order, |index| {
        let _span = info_span!("part", index).entered();
        compile_part(&parts[index], cache, compilation)
    });
    match outcome {
        Ok(results) => {
            let (objects, dumps): (Vec<_>, Vec<_>) = results.into_iter().unzip();
            compilation.dump.gather(&dumps, compilation.guard)?;
            Ok(objects)
        }
        // Whether a module fails, and with which errors, is for the whole of it to say.
        Err(error) => {
            compilation.interrupt.check()?;
            tracing::info!(%error, "a part failed, so the module is compiled whole");
            let dump = compilation.dump.clone();
            let front = compilation.resume(&progress, whole, Variation::default(), dump);
            compile_whole(front, compilation)
        }
    }
}

fn compile_part(
    part: &Part,
    cache: Option<Lookup>,
    compilation: Compilation,
) -> Result<(Relocatable, Dump)> {
    let compile = || {
        let first = attempt(part, Variation::default(), compilation)?;
        improve(first, part, compilation)
    };
    let Some(cache) = cache else {
        return compile().map(|best| (best.object, best.dump));
    };
    let key = compilation.recipe.key(Product::Part(part));
    let (object, _) = cache.get_or_build(key, compilation.interrupt, || Ok(compile()?.object))?;
    Ok((object, Dump::Nowhere))
}

fn improve(first: Attempt, part: &Part, compilation: Compilation) -> Result<Attempt> {
    let settings = &compilation.recipe.settings;
    let (chip, retry) = (&settings.target.chip, &|variation| {
        attempt(part, variation, compilation)
    });
    let mut best = tries::improve(first, chip, part.progress.is_legal(), retry);
    // Last, so that a kernel which the other tries save from spilling keeps its bytes.
    if settings.retries_spills && settings.options.level() > 0 {
        best = schedules::improve(best, chip, retry)?;
    }
    // A try that was stopped has not shown which is best.
    compilation.interrupt.check()?;
    Ok(best)
}

fn attempt(part: &Part, variation: Variation, compilation: Compilation) -> Result<Attempt> {
    let module = info_span!("split").in_scope(|| part.load(compilation.guard))?;
    let dump = compilation.dump.for_part();
    let front = compilation.resume(&part.progress, module, variation.clone(), dump.clone());
    Ok(Attempt {
        object: finish(front, compilation)?,
        dump,
        variation,
    })
}
