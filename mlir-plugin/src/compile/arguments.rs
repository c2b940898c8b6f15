//! Which value of the source each of a kernel's arguments will be, and which part of it.

use super::source_text::SourceText;
use crate::mlir::{GpuModule, Kernel, Launch, Operation, SourceValue, Type, TypeKind};
use mlir_hsaco_core::{Options, internal::ArgumentNames};
use std::collections::HashMap;

/// By the module's name.
pub type NamesByModule = HashMap<String, ArgumentNames>;

/// For a pass, which is not given its input's text.
pub fn name_arguments_in_pass(root: Operation, options: &Options) -> NamesByModule {
    name_arguments(root, options, SourceText::of_pass(options))
}

/// This comes after outlining, and before launches and kernels have their memrefs taken apart.
pub fn name_arguments(root: Operation, options: &Options, mut text: SourceText) -> NamesByModule {
    let mut launches = None;
    let mut by_module = NamesByModule::new();
    for module in root.gpu_modules() {
        let names = by_module.entry(module.name()).or_default();
        for mut kernel in module.kernels() {
            if is_outlined(&kernel) {
                let launches = launches.get_or_insert_with(|| by_kernel(root));
                if let Some(launch) = launches.get(&(module, kernel.name.clone())) {
                    kernel.arguments = launch.arguments();
                }
            }
            let slots = slots(&kernel, options.bare_pointers(), &mut text);
            if slots.iter().any(Option::is_some) {
                names.insert(kernel.name, slots);
            }
        }
    }
    by_module
}

/// Outlining gives the arguments no place of their own. The launch's values are the source's.
fn is_outlined(kernel: &Kernel) -> bool {
    let has_no_place = |argument: &SourceValue| argument.location == kernel.location;
    !kernel.is_lowered && kernel.arguments.iter().all(has_no_place)
}

fn by_kernel(root: Operation) -> HashMap<(GpuModule, String), Launch> {
    let keyed = Launch::all_under(root)
        .into_iter()
        .map(|launch| ((launch.module, launch.kernel.clone()), launch));
    // Of several launches, the first wins.
    keyed.rev().collect()
}

fn slots(kernel: &Kernel, bare_pointers: bool, text: &mut SourceText) -> Vec<Option<String>> {
    let mut slots = Vec::new();
    for value in &kernel.arguments {
        let stated = text.name_of(value).or_else(|| value.location.name());
        if kernel.is_lowered {
            // An earlier lowering gives all parts of a memref one place, and so one name.
            let sharers = kernel
                .arguments
                .iter()
                .filter(|it| it.location == value.location);
            slots.push(stated.filter(|_| sharers.count() == 1));
            continue;
        }
        let name = stated.unwrap_or_else(|| describe(value));
        for part in parts(value.ty, bare_pointers) {
            slots.push(Some(format!("{name}{part}")));
        }
    }
    slots
}

/// For a value whose name is lost, as in bytecode.
fn describe(value: &SourceValue) -> String {
    let SourceValue { number, owner, .. } = value;
    let is_parameter = !value.is_result && owner.ends_with(".func");
    match value.location.position() {
        // As MLIR prints it.
        _ if is_parameter => format!("%arg{number}"),
        Some((_, line, column)) => format!("({owner}#{number} at {line}:{column})"),
        None => format!("({owner}#{number})"),
    }
}

/// The fields of MLIR's descriptor for the type, each of which is an argument.
fn parts(ty: Type, bare_pointers: bool) -> Vec<String> {
    match ty.kind() {
        TypeKind::MemRef if !bare_pointers => {
            let mut parts = vec![".allocated".into(), ".aligned".into(), ".offset".into()];
            for array in ["sizes", "strides"] {
                parts.extend((0..ty.rank()).map(|index| format!(".{array}[{index}]")));
            }
            parts
        }
        TypeKind::UnrankedMemRef => vec![".rank".into(), ".descriptor".into()],
        _ => vec![String::new()],
    }
}
