//! What happens around a build: the recipe, the cache, and the steps that a hit goes through too.

use super::{
    Configuration,
    adopt::{Demands, adopt_directives},
    build::build,
    cached::look_up_or_build,
    compilation::{Compilation, Services},
    manifest::{LazyModule, Manifest},
    recipe::{Conditions, Recipe},
    replay,
};
use crate::{
    config::{Options, Target},
    explain::LoadInput,
    hooks::HookSet,
    host::CORES,
    passes::c_wrappers,
    stages::{self, Dump},
    support::{Error, Result, write_whole},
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
    let built = match &input.body {
        Body::Ir(load) => {
            let load_input = &|| info_span!("translate").in_scope(|| load(guard));
            compile_ir(input, load_input, configuration, services)?
        }
        Body::Isa(text) => assemble(text, configuration)?,
    };
    let code_object_version = built.target.code_object_version;
    let mut listings = Listings::new(built.target, options.llvm_options(), guard);
    if let Body::Isa(text) = input.body {
        listings = listings.with_isa(String::from_utf8_lossy(text).into_owned());
    }
    let object = CodeObject {
        object: built.object,
        module_name: input.name.clone(),
        argument_names: input.argument_names.clone(),
        chip: configuration.chip(),
        code_object_version,
        provenance: built.provenance,
        guard,
        listings,
        descriptions: built.descriptions,
    };
    finish(object, input, &services.hooks, options)
}

struct Built {
    object: SharedObject,
    provenance: Provenance,
    target: Target,
    descriptions: Option<Vec<(String, String)>>,
}

impl Built {
    fn just_now(object: SharedObject, target: Target) -> Self {
        Self {
            object,
            provenance: Provenance::Compiled,
            target,
            descriptions: None,
        }
    }
}

/// This is too quick to be worth caching.
fn assemble(text: &[u8], configuration: &Configuration) -> Result<Built> {
    let target = adopt_directives(&String::from_utf8_lossy(text), configuration)?;
    let guard = configuration.options.guard();
    let objects = stages::assemble(text, &target, guard)?;
    let linkable = stages::gather_objects(objects, ModuleInfo::default(), &[])?;
    let object = stages::link_objects(&linkable, guard, &Dump::Nowhere)?;
    Ok(Built::just_now(stages::verify(object)?, target))
}

fn compile_ir(
    input: &Input,
    load_input: LoadInput,
    configuration: &Configuration,
    services: &Services,
) -> Result<Built> {
    let conditions = &Conditions::now(configuration, services)?;
    let cache = conditions.cache(configuration, services);
    let compilation = |recipe, dump| Compilation {
        recipe,
        cache,
        guard: configuration.options.guard(),
        dump,
        interrupt: &services.interrupt,
        load_input,
        thread_limit: input.thread_limit.unwrap_or(*CORES),
    };
    // This decides which kernels there are and which libraries are needed, so it comes first.
    let undo_wrappers = |module: &mut _| c_wrappers::run(module, |it| configuration.links(it));

    let Some(cache) = cache else {
        let mut module = load_input()?;
        let stem = input.file_stem(&configuration.chip());
        let dump = &replay::begin_dump(&stem, configuration, &mut module)?;
        undo_wrappers(&mut module)?;
        let demands = Demands::of(&module, &configuration.target);
        let recipe = &Recipe::new(demands, configuration, conditions);
        let (object, _) = build(module, compilation(recipe, dump))?;
        return Ok(Built::just_now(object, recipe.settings.target.clone()));
    };

    let load = || {
        let mut module = load_input()?;
        undo_wrappers(&mut module).map(|()| module)
    };
    let mut module = LazyModule::new(&load, configuration, conditions, &services.interrupt);
    let manifest = Manifest::find(&mut module, input.front_end, cache)?;
    let recipe = &Recipe::new(manifest.demands, configuration, conditions);
    let compilation = compilation(recipe, &Dump::Nowhere);
    let (mut object, provenance) = look_up_or_build(&manifest, &mut module, cache, compilation)?;
    if !object.info.reads_files {
        module.finish(cache);
    }
    object.info.warnings.extend(services.cache.take_warning());
    Ok(Built {
        object,
        provenance,
        target: recipe.settings.target.clone(),
        descriptions: manifest.into_descriptions(),
    })
}

/// The part that a hit goes through as well.
fn finish(
    object: CodeObject,
    input: &Input,
    hooks: &HookSet,
    options: &Options,
) -> Result<CodeObject> {
    let advice = advice::diagnose(&object.object.info, options);
    let mut object = hooks.on_code_object(object)?;
    // Before a spill can fail the module, since the report explains it.
    if let Some(folder) = options.report_dir() {
        let path = folder.join(input.file_stem(object.chip()) + ".json");
        write_whole(&path, object.report()?.to_json().as_bytes())
            .map_err(|error| error.after(object.warnings()))?;
    }
    *object.warnings_mut() = Error::check([object.warnings(), &advice].concat())?;
    Ok(object)
}
