//! A `gpu.binary` in place of each `gpu.module`.

use super::dynamic_lds;
use crate::{
    compile::{CompiledModule, PlannedObject},
    mlir::{Located, ObjectAttribute, Rewriter, TargetAttribute},
};
use mlir_hsaco_core::bundle;

/// Changes nothing unless all is well.
pub fn replace<'c>(
    rewriter: &'c Rewriter,
    modules: &[CompiledModule<'_, 'c>],
    is_bundled: bool,
) -> Result<(), Vec<Located<'c>>> {
    let (mut binaries, mut errors) = (Vec::new(), Vec::new());
    for module in modules {
        match create_objects(module, is_bundled) {
            Ok(attributes) => binaries.push(attributes),
            Err(diagnostics) => errors.extend(diagnostics),
        }
    }
    if !errors.is_empty() {
        return Err(errors);
    }

    for (module, attributes) in modules.iter().zip(binaries) {
        for launch in &module.plan.launches {
            let bytes = dynamic_lds::bytes_needed(module.objects, &launch.kernel);
            if bytes > 0 {
                rewriter.add_dynamic_lds(launch, bytes);
            }
        }
        let binary = rewriter.replace_with_binary(module.plan.module, &attributes);
        dynamic_lds::record(rewriter, binary, module.objects);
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
    let bundle = is_bundled.then(|| bundle(compiled.objects));
    let count = if is_bundled {
        1
    } else {
        compiled.objects.len()
    };
    let mut code_objects = compiled.objects[..count].iter().zip(&compiled.tables);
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
                let Some((object, table)) = code_objects.next() else {
                    continue;
                };
                let describe =
                    || TargetAttribute::describing(configuration, object, module.context());
                let target = target.unwrap_or_else(describe);
                attributes.push(table.create_object(target, object, bundle.as_deref()));
            }
        }
    }
    Ok(attributes)
}
