//! What lowers without an error, and yet is unlikely to do what the program means.

use crate::{
    lowering::snippet::address_space,
    mlir::{Editor, Located, Op, TypeKind},
};
use mlir_hsaco_core::Diagnostic;
use std::collections::HashMap;

/// Outlining copies a variable into the module of each launch that uses it.
pub fn copied_variables<'c>(editor: &Editor<'c>) -> Vec<Located<'c>> {
    // The copies that are in use, by the variable's name and its place in the source.
    let mut variables: HashMap<_, Vec<Op>> = HashMap::new();
    let mut warnings = Vec::new();
    for op in editor.root().nested() {
        let symbol = match op.name() {
            "memref.get_global" => op.attribute("name"),
            "llvm.mlir.addressof" => op.attribute("global_name"),
            _ => None,
        };
        let Some(name) = symbol.map(|it| it.string()) else {
            continue;
        };
        let Some(variable) = op.look_up(name).filter(|&it| is_shared_state(it)) else {
            continue;
        };
        let location = editor.summarize(variable).location;
        let copies = variables.entry((name, location)).or_default();
        if copies.contains(&variable) {
            continue;
        }
        copies.push(variable);
        if copies.len() == 2 {
            warnings.push(location.diagnose(Diagnostic::warning(format!(
                "each gpu.launch gets a copy of '{name}', so neither the host nor another launch \
                 shares its writes. Pass the buffer into the launch, or make the variable constant"
            ))));
        }
    }
    warnings
}

/// LDS lasts for one work-group, so copies of it are no loss.
fn is_shared_state(variable: Op) -> bool {
    let is_in_lds = match variable.attribute("type").and_then(|it| it.as_type()) {
        Some(ty) => address_space(ty) == Some(3),
        None => variable.integer("addr_space") == Some(3),
    };
    !variable.is_function() && !variable.has_attribute("constant") && !is_in_lds
}

/// An unranked memref is the address of its descriptor.
pub fn unranked_arguments<'c>(editor: &Editor<'c>) -> Vec<Located<'c>> {
    let mut warnings = Vec::new();
    for op in editor.root().nested() {
        if op.name() == "gpu.launch_func"
            && let Some(ty) = op
                .types()
                .into_iter()
                .find(|ty| ty.kind() == TypeKind::UnrankedMemRef)
        {
            warnings.push(editor.summarize(op).location.diagnose(Diagnostic::warning(format!(
                "the kernel reads the shape of {ty} from the host's stack, which most GPUs cannot \
                 reach. Cast it to a ranked memref before the launch"
            ))));
        }
    }
    warnings
}
