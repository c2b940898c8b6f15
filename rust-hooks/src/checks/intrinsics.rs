//! Intrinsics that are not AMDGPU's, or not this chip's.

use crate::{
    config::Target,
    llvm::{Function, Instruction, Module, producer::may_be_newer, tables},
    support::Diagnostic,
};
use std::collections::{HashMap, HashSet};

pub fn foreign(module: &Module) -> Vec<Diagnostic> {
    let faults = faults_of(module, foreign_fault);
    first_calls(module.instructions(), &faults, Diagnostic::at_input)
}

/// The back end does not refuse all of these: it folds some to poison, and encodes some regardless.
pub fn unavailable<'m>(
    module: &'m Module,
    target: &Target,
    among: impl Iterator<Item = Instruction<'m>>,
) -> Vec<Diagnostic> {
    let faults = faults_of(module, |function| missing_feature(function, target));
    first_calls(among, &faults, Diagnostic::at)
}

fn foreign_fault(function: Function) -> Option<String> {
    let name = function.name();
    let vendor = name.strip_prefix("llvm.")?.split('.').next()?;
    if !function.is_intrinsic() {
        let version = tables::version();
        return Some(format!(
            "which is no intrinsic of LLVM {version}{}",
            may_be_newer()
        ));
    }
    if !function.is_target_intrinsic() || vendor == "amdgcn" {
        return None;
    }
    Some(format!(
        "an intrinsic for another target ({vendor}). Lower the module for ROCDL"
    ))
}

fn missing_feature(function: Function, target: &Target) -> Option<String> {
    if !function.is_target_intrinsic() {
        return None;
    }
    let needs = tables::intrinsic_requirement(&function.intrinsic_name()?)?;
    let is_met = |choices: &str| choices.split('|').any(|it| provides(target, it));
    let lacking = needs.split(',').find(|choices| !is_met(choices))?;
    Some(format!(
        "which {} lacks: it needs the feature {}. Compile for a chip that has it, or do without",
        target.chip,
        lacking.replace('|', " or ")
    ))
}

/// clang's table names some features that LLVM's lacks, or that a chip implies in another way.
fn provides(target: &Target, feature: &str) -> bool {
    let is_in = |names: &[String]| names.iter().any(|name| name == feature);
    if target.has(feature) || !is_in(tables::features()) {
        return true;
    }
    !feature.starts_with("wavefrontsize") && is_in(&tables::front_end_features(&target.chip))
}

fn faults_of<'m>(
    module: &'m Module,
    fault: impl Fn(Function<'m>) -> Option<String>,
) -> HashMap<Function<'m>, String> {
    module
        .declarations()
        .filter_map(|function| Some((function, fault(function)?)))
        .collect()
}

/// An error for the first call to each of the functions that have a fault, in each caller.
fn first_calls<'m>(
    among: impl Iterator<Item = Instruction<'m>>,
    faults: &HashMap<Function<'m>, String>,
    at: impl Fn(Diagnostic, Instruction<'m>) -> Diagnostic,
) -> Vec<Diagnostic> {
    if faults.is_empty() {
        return Vec::new();
    }
    let (mut errors, mut seen) = (Vec::new(), HashSet::new());
    for call in among {
        if let Some(callee) = call.callee()
            && let Some(fault) = faults.get(&callee)
            && seen.insert((callee, call.function()))
        {
            let (caller, callee) = (call.function().name(), callee.name());
            let error = Diagnostic::error(format!("'{caller}' uses '{callee}', {fault}"));
            errors.push(at(error, call));
        }
    }
    errors
}
