//! Checks the chip and the features that functions are marked with, and then puts all functions on
//! the module's target. The back end would give a function another chip's encodings, or delete it,
//! without a word.

use crate::{
    config::{Target, features},
    llvm::{Function, Module, tables},
    support::{Diagnostic, Error, Result},
};
use std::collections::HashMap;

const CHIP: &str = "target-cpu";
const FEATURES: &str = "target-features";

/// A function's `target-cpu` and `target-features`.
pub struct TargetAttributes {
    function: String,
    chip: String,
    features: String,
}

impl TargetAttributes {
    fn take_from(function: Function) -> Self {
        let take = |name| {
            let value = function.attribute(name).unwrap_or_default();
            function.remove_attribute(name);
            value
        };
        Self {
            function: function.name(),
            chip: take(CHIP),
            features: take(FEATURES),
        }
    }
}

fn about(function: &str, error: Error) -> Diagnostic {
    let reason = error.diagnostics[0].message();
    Diagnostic::error(format!(
        "'{function}' is marked for another target: {reason}"
    ))
    .at_symbol(function)
}

fn check_chip(marked: &str, target: &Target) -> Result<()> {
    let marked = marked.to_ascii_lowercase();
    let fits = match tables::chip(&marked) {
        Some((name, _)) if name == target.chip => true,
        Some((name, facts)) => {
            let is_there = |it: &String| it.starts_with("wavefrontsize") || target.has(it);
            name.ends_with("-generic")
                && facts.major == target.facts.major
                && tables::front_end_features(&name).iter().all(is_there)
        }
        None => matches!(marked.as_str(), "" | "generic" | "generic-hsa"),
    };
    if fits {
        return Ok(());
    }
    Err(format!(
        "its target-cpu is {marked}, but the module is compiled for {}. Change the one or the \
         other",
        target.chip
    )
    .into())
}

fn wave_size_in(marked: &str, target: &Target) -> Result<Option<u32>> {
    let items: Vec<_> = marked
        .split(',')
        .filter(|item| item.contains("wavefrontsize"))
        .collect();
    features::take_wave_size(&mut features::parse(&items.join(","))?, target)
}

fn check_wave_size(marked: &str, target: &Target) -> Result<()> {
    match wave_size_in(marked, target)? {
        Some(size) if size != target.wave_size() => Err(format!(
            "it has wavefrontsize{size}, but the module's waves have {} lanes. Mark all kernels \
             alike, or put those of each wave size in a module of their own",
            target.wave_size()
        )
        .into()),
        _ => Ok(()),
    }
}

/// The wave size that a function asks for, if it is one that the chip has.
pub fn marked_wave_size(function: Function, target: &Target) -> Option<u32> {
    wave_size_in(&function.attribute(FEATURES)?, target).ok()?
}

/// What is left of a function's features. Empty, it shares the module's subtarget.
fn own_features(marked: &str, target: &Target) -> Result<String> {
    check_wave_size(marked, target)?;
    let mut switches = features::parse(marked)?;
    switches.retain(|name, _| !name.starts_with("wavefrontsize"));
    // Front ends record a few features for a chip that its table implies in another way.
    let recorded = tables::front_end_features(&target.chip);
    switches.retain(|name, on| !(*on && recorded.contains(name)));
    let mut own = target.clone();
    for (name, on) in features::supported(&switches, target)? {
        if own.switches.insert(name.clone(), on) == Some(!on) {
            return Err(format!("it sets '{name}' the other way than the module does").into());
        }
    }
    if own.switches == target.switches {
        return Ok(String::new());
    }
    Ok(own.feature_string())
}

pub fn run(module: &Module, target: &Target) -> Result<()> {
    // Most functions of a module have the same long list.
    let mut known = HashMap::new();
    let mut errors = Vec::new();
    for function in module.functions() {
        let marked = TargetAttributes::take_from(function);
        if function.is_declaration() {
            continue;
        }
        let own = known
            .entry(marked.features)
            .or_insert_with_key(|features| own_features(features, target));
        match check_chip(&marked.chip, target).and(own.clone()) {
            Ok(own) if own.is_empty() => {}
            Ok(own) => function.set_attribute(FEATURES, &own),
            Err(error) => errors.push(about(&marked.function, error)),
        }
    }
    Error::check(errors).map(drop)
}

/// Puts a library function on the module's target, so that it can be inlined. Its attributes prove
/// nothing yet: a branch on the chip may guard the code that needs them.
pub fn strip_library(function: Function) -> TargetAttributes {
    // Some builds of the libraries carry the optimiser's guess for a default chip.
    function.remove_attribute("amdgpu-waves-per-eu");
    TargetAttributes::take_from(function)
}

/// Checks the library functions that are still there once those branches are gone.
pub fn check_library(
    module: &Module,
    stripped: &[TargetAttributes],
    target: &Target,
) -> Result<()> {
    for marked in stripped {
        if module.function(&marked.function).is_some() {
            check_chip(&marked.chip, target)
                .and_then(|()| check_wave_size(&marked.features, target))
                .map_err(|error| about(&marked.function, error))?;
        }
    }
    Ok(())
}
