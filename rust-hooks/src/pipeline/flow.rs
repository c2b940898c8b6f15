//! What happens around a build: the recipe, the cache, and the steps that a hit goes through too.

use super::{
    Configuration,
    adopt::{adopt_directives, adopt_target},
    build::build,
    compilation::{Compilation, Services},
    recipe::{Product, Recipe},
    replay,
};
use crate::{
    config::{Options, Target},
    explain::{LoadInput, locate_all},
    hooks::HookSet,
    host::{Busy, CORES},
    llvm::{Format, Module},
    passes::c_wrappers,
    stages::{self, Dump},
    support::{Error, Result, file_stem, write_whole},
    values::{Body, CodeObject, Input, Listings, ModuleInfo, Provenance, SharedObject, advice},
};
use tracing::info_span;

/// Builds the input unless a cache has the result, and finishes that.
pub fn compile(
    input: &Input,
    configuration: &Configuration,
    services: &Services,
) -> Result<CodeObject> {
    services.interrupt.check()?;
    let options = &configuration.options;
    let guard = options.guard();
    let (object, provenance, target) = match &input.body {
        Body::Ir(load) => {
            let load_input = &|| info_span!("translate").in_scope(|| load(guard));
            compile_ir(input, load_input, configuration, services)?
        }
        Body::Isa(text) => assemble(text, configuration)?,
    };
    let code_object_version = target.code_object_version;
    let mut listings = Listings::new(target, options.llvm_options(), guard);
    if let Body::Isa(text) = input.body {
        listings = listings.with_isa(String::from_utf8_lossy(text).into_owned());
    }
    let object = CodeObject {
        object,
        module_name: input.name.clone(),
        argument_names: input.argument_names.clone(),
        chip: configuration.chip(),
        code_object_version,
        provenance,
        guard,
        listings,
    };
    finish(object, &services.hooks, options)
}

type Built = (SharedObject, Provenance, Target);

/// This is too quick to be worth caching.
fn assemble(text: &[u8], configuration: &Configuration) -> Result<Built> {
    let target = adopt_directives(&String::from_utf8_lossy(text), configuration)?;
    let guard = configuration.options.guard();
    let objects = stages::assemble(text, &target, guard)?;
    let object = stages::link_objects(objects, ModuleInfo::default(), &[], guard, &Dump::Nowhere)?;
    Ok((stages::verify(object)?, Provenance::Compiled, target))
}

fn compile_ir(
    input: &Input,
    load_input: LoadInput,
    configuration: &Configuration,
    services: &Services,
) -> Result<Built> {
    let (options, cache) = (&configuration.options, &services.cache);
    let mut module = load_input()?;
    let dump = &replay::begin_dump(&input.name, configuration, &mut module)?;
    // This decides which kernels there are and which libraries are needed, so it comes first.
    c_wrappers::run(&mut module, |it| configuration.links(it))?;
    let target = adopt_target(&module, configuration);
    let wants_listings = services.wants_listings || dump.is_on();
    let hooks = &services.hooks;
    let recipe = &Recipe::new(
        &module,
        target.clone(),
        configuration,
        hooks,
        wants_listings,
    )?;
    let is_cached = options.cache() && recipe.has_key() && !dump.is_on();
    let compilation = Compilation {
        recipe,
        cache: if is_cached {
            cache.under(&recipe.llvm_options)
        } else {
            None
        },
        guard: options.guard(),
        dump,
        interrupt: &services.interrupt,
        load_input,
        thread_limit: input.thread_limit.unwrap_or(*CORES),
    };

    let (mut object, provenance) = look_up_or_build(module, compilation)?;
    object.info.warnings.extend(cache.take_warning());
    Ok((object, provenance, target))
}

fn look_up_or_build(
    mut module: Module,
    compilation: Compilation,
) -> Result<(SharedObject, Provenance)> {
    let build = |module| {
        let _busy = Busy::enter();
        let mut outcome = build(module, compilation);
        compilation.interrupt.check()?;
        match &mut outcome {
            Ok(object) => locate_all(object.info.diagnostics_mut(), compilation.load_input),
            Err(error) => locate_all(&mut error.diagnostics, compilation.load_input),
        }
        outcome
    };
    let Some(cache) = compilation.cache else {
        return Ok((build(module)?, Provenance::Compiled));
    };
    let hashing = info_span!("hash").entered();
    let bitcode = module.write(Format::Bitcode)?;
    let key = compilation.recipe.key(Product::CodeObject(&bitcode));
    drop((hashing, bitcode));
    cache.get_or_build(key, compilation.interrupt, || build(module))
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
