//! Takes a module's code object from the cache, under its own kernels' names, or builds it.

use super::{
    build::{build, link},
    compilation::Compilation,
    manifest::{LazyModule, Manifest},
    recipe::Product,
    renaming::{self, Renaming},
};
use crate::{
    cache::{Kind, Lookup},
    support::Result,
    values::{CachedObject, Provenance, SharedObject},
};

pub fn look_up_or_build(
    manifest: &Manifest,
    module: &mut LazyModule,
    cache: Lookup,
    compilation: Compilation,
) -> Result<(SharedObject, Provenance)> {
    let (recipe, kernels) = (compilation.recipe, &manifest.kernels);
    let entry = |object, linkable| CachedObject {
        object,
        kernels: kernels.clone(),
        linkable,
    };
    let mut get_or_build = |key, is_for_any_names: bool| {
        cache.get_or_build(key, compilation.interrupt, || {
            let module = module.take()?;
            // The manifest may have been made from a module with other names.
            let can_be_renamed = is_for_any_names && renaming::suits(&module);
            let (object, linkable) = build(module, compilation)?;
            Ok(entry(object, can_be_renamed.then_some(linkable)))
        })
    };
    let key = recipe.key(Product::CodeObject(manifest.digest));
    let (first, provenance) = get_or_build(key, manifest.leaves_out_names)?;
    if first.kernels == *kernels {
        return Ok((first.object, provenance));
    }

    // The first module of this kind had other names.
    let key = recipe.key(Product::Renamed(manifest.digest, kernels));
    if let Some((CachedObject { object, .. }, _)) = cache.get(Kind::Result, key) {
        return Ok((object, provenance));
    }
    if let Some(linkable) = first.linkable
        && let Some(renamed) = Renaming::new(&first.kernels, kernels).apply_to_objects(linkable)?
    {
        let own = entry(link(&renamed, compilation)?, None);
        cache.put(Kind::Result, key, &own);
        return Ok((own.object, provenance));
    }
    tracing::info!("the cached object cannot take these kernels' names");
    let (own, provenance) = get_or_build(key, false)?;
    Ok((own.object, provenance))
}
