//! The whole compilation, top to bottom.

use super::{
    Configuration,
    adopt::adopt_target,
    compilation::Compilation,
    recipe::{Product, Recipe},
    replay, units, warm_up,
};
use crate::{
    cache::Cache,
    config::Options,
    hooks::HookSet,
    llvm::{Format, Module},
    passes::c_wrappers,
    stages,
    support::{Error, Result, file_stem, write_whole},
    values::{CodeObject, Executor, Input, Provenance, SharedObject, advice},
};
use tracing::info_span;

/// From a front end's module to a code object. There is one unit, unless `split-kernels` is set.
fn build(module: Module, compilation: Compilation, executor: &Executor) -> Result<SharedObject> {
    let hooks = &compilation.recipe.hooks;
    let objects = units::compile_each(module, compilation, executor, &|source, load_input| {
        let prepared = stages::prepare(source)?;
        let prepared = hooks.before_link(prepared)?;
        let linked = stages::link_libraries(prepared)?;
        let optimized = hooks.optimize_llvm(linked)?;
        let optimized = hooks.after_optimize(optimized)?;
        let legal = stages::legalize(optimized)?;
        stages::codegen(legal, compilation.wants_listings, load_input)
    })?;
    let code_object = stages::link_objects(objects, compilation.guard, compilation.dump)?;
    stages::verify(code_object)
}

/// Translates the input, builds it unless a cache has the result, and finishes that.
pub fn compile(
    input: &Input,
    configuration: &Configuration,
    hooks: &HookSet,
    cache: &Cache,
) -> Result<CodeObject> {
    let options = &configuration.options;
    let (guard, load) = (options.guard(), &input.load);
    let load_input = &|| info_span!("translate").in_scope(|| load(guard));
    let mut module = load_input()?;
    let dump = &replay::begin_dump(&input.name, configuration, &mut module)?;
    // This decides which kernels there are and which libraries are needed, so it comes first.
    c_wrappers::run(&mut module, |name| configuration.links(name))?;
    let (target, warning) = adopt_target(&module, configuration);
    let recipe = &Recipe::new(&module, target, configuration, hooks)?;
    let wants_listings = input.wants_listings || dump.is_on();
    let is_cached = options.cache() && recipe.hooks.key.is_some() && !wants_listings;
    let compilation = Compilation {
        recipe,
        cache: if is_cached {
            cache.under(&recipe.llvm_options)
        } else {
            None
        },
        guard,
        dump,
        wants_listings,
        load_input,
    };

    let (mut object, provenance) = look_up_or_build(module, compilation, input)
        .map_err(|error| error.after(warning.as_slice()))?;
    object.info.warnings.splice(..0, warning);
    object.info.warnings.extend(cache.take_warning());
    let object = CodeObject {
        object,
        module_name: input.name.clone(),
        argument_names: input.argument_names.clone(),
        chip: configuration.chip(),
        code_object_version: recipe.settings.target.code_object_version,
        provenance,
        guard,
    };
    finish(object, hooks, options)
}

fn look_up_or_build(
    mut module: Module,
    compilation: Compilation,
    input: &Input,
) -> Result<(SharedObject, Provenance)> {
    let is_split = units::is_split(&module, compilation.recipe);
    let build = |module| {
        let has_spare_thread = input.has_spare_thread && !is_split;
        warm_up::alongside(module, compilation.recipe, has_spare_thread, |module| {
            build(module, compilation, &*input.executor)
        })
    };
    let Some(cache) = compilation.cache else {
        return Ok((build(module)?, Provenance::Compiled));
    };
    let hashing = info_span!("hash").entered();
    let bitcode = module.write(Format::Bitcode)?;
    let key = compilation.recipe.key(Product::CodeObject, &bitcode);
    drop((hashing, bitcode));
    if is_split {
        cache.get_or_build_at_once(key, || build(module))
    } else {
        cache.get_or_build(key, || build(module))
    }
}

/// The part that a hit goes through as well.
fn finish(object: CodeObject, hooks: &HookSet, options: &Options) -> Result<CodeObject> {
    let advice = advice::diagnose(&object.object.info, options);
    let mut object = hooks.on_code_object(object)?;
    // Before a spill can fail the module, since the report explains it.
    if let Some(folder) = options.report_dir() {
        let path = folder.join(file_stem(object.module_name(), object.chip()) + ".json");
        write_whole(&path, object.report()?.to_json().as_bytes())
            .map_err(|error| error.after(object.warnings()))?;
    }
    *object.warnings_mut() = Error::check([object.warnings(), &advice].concat())?;
    Ok(object)
}
