//! A `gpu.binary` in place of each `gpu.module`.

use super::dynamic_lds;
use crate::{
    compile::{CompiledModule, PlannedObject},
    mlir::{Launch, Located, ObjectAttribute, Rewriter, TargetAttribute},
};
use mlir_hsaco_core::{CodeObject, bundle};
use std::collections::HashMap;

/// Changes nothing unless all is well.
pub fn replace<'c>(
    rewriter: &'c Rewriter,
    modules: &[CompiledModule<'_, 'c>],
    is_bundled: bool,
) -> Result<(), Vec<Located<'c>>> {
    let launches = launches_of(rewriter, modules);
    let mut errors = Vec::new();
    for (launch, objects) in &launches {
        if let Err(message) = check_work_group_size(launch, objects) {
            errors.push(launch.location().error(message));
        }
    }
    let context = rewriter.root().context();
    let mut binaries = Vec::new();
    for result in context.parallel_map(modules, |module| create_objects(module, is_bundled)) {
        match result {
            Ok(attributes) => binaries.push(attributes),
            Err(diagnostics) => errors.extend(diagnostics),
        }
    }
    if !errors.is_empty() {
        return Err(errors);
    }

    for (launch, objects) in &launches {
        let bytes = dynamic_lds::bytes_needed(objects, &launch.kernel);
        if bytes > 0 {
            rewriter.add_dynamic_lds(launch, bytes);
        }
    }
    for (module, attributes) in modules.iter().zip(binaries) {
        let binary = rewriter.replace_with_binary(module.plan.module, &attributes);
        dynamic_lds::record(rewriter, binary, module.objects);
    }
    Ok(())
}

/// Each launch of one of the modules' kernels, with that module's objects.
fn launches_of<'a, 'c>(
    rewriter: &'c Rewriter,
    modules: &[CompiledModule<'a, 'c>],
) -> Vec<(Launch<'c>, &'a [CodeObject])> {
    let mut objects_of = HashMap::new();
    for module in modules {
        objects_of.insert(module.plan.module, module.objects);
    }
    let mut launches = Vec::new();
    for launch in Launch::all_under(rewriter.root()) {
        if let Some(&objects) = objects_of.get(&launch.module) {
            launches.push((launch, objects));
        }
    }
    launches
}

fn check_work_group_size(launch: &Launch, objects: &[CodeObject]) -> Result<(), String> {
    let Launch {
        kernel, work_items, ..
    } = launch;
    let limit_of = |object: &CodeObject| object.max_work_group_size(kernel);
    if let Some(limit) = objects.iter().filter_map(limit_of).min()
        && *work_items > limit.into()
    {
        return Err(format!(
            "this launch has work-groups of {work_items} work-items, but the limit of kernel \
             '{kernel}' is {limit}. Launch smaller ones, or raise the limit with known_block_size \
             or max-work-group-size"
        ));
    }
    Ok(())
}

/// The objects of a module's `gpu.binary`, in the order of its plan.
fn create_objects<'c>(
    compiled: &CompiledModule<'_, 'c>,
    is_bundled: bool,
) -> Result<Vec<ObjectAttribute<'c>>, Vec<Located<'c>>> {
    let module = compiled.plan.module;
    // A bundle takes the place of the first code object, and the others get none.
    let (bundle, mut code_objects) = if is_bundled {
        (Some(bundle(compiled.objects)), compiled.objects[..1].iter())
    } else {
        (None, compiled.objects.iter())
    };
    let mut attributes = Vec::new();
    for planned in &compiled.plan.objects {
        match planned {
            PlannedObject::Foreign(target) => {
                attributes.push(module.create_foreign_object(*target)?)
            }
            PlannedObject::CodeObject {
                configuration,
                target,
            } => {
                let Some(object) = code_objects.next() else {
                    continue;
                };
                let describe = || TargetAttribute::describing(configuration, module.context());
                let target = target.unwrap_or_else(describe);
                attributes.push(
                    compiled
                        .lowered
                        .create_object(target, object, bundle.as_deref()),
                );
            }
        }
    }
    Ok(attributes)
}
