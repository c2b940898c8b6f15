//! Puts the compiler's diagnostics at the operations of the source.

use super::source::Source;
use crate::mlir::{Located, Location};
use mlir_hsaco_core::{Compiler, Configuration, Diagnostic, internal::FrontEnd};
use std::collections::HashMap;

/// Finding an operation takes the lowering and a translation, so the answers are cached too.
pub fn locate<'c>(
    diagnostics: &[Diagnostic],
    source: &Source<'_, 'c>,
    cache: Option<(&Compiler, &Configuration)>,
) -> Vec<Located<'c>> {
    let mut locations = None;
    if diagnostics.iter().all(|it| it.symbol().is_none()) {
        locations = Some(vec![source.module.location(); diagnostics.len()]);
    } else if let Some((compiler, configuration)) = cache {
        locations = look_up(diagnostics, source, compiler, configuration);
    }
    let locations = locations.unwrap_or_else(|| search(diagnostics, source));
    let pairs = locations.into_iter().zip(diagnostics);
    pairs.map(|(at, it)| at.diagnose(it.clone())).collect()
}

fn search<'c>(diagnostics: &[Diagnostic], source: &Source<'_, 'c>) -> Vec<Location<'c>> {
    let Ok(lowered) = source.lowered() else {
        return vec![source.module.location(); diagnostics.len()];
    };
    let found = lowered.locate(diagnostics, source.guard).into_iter();
    found.map(|it| source.module.context().keep(it)).collect()
}

/// An answer is a position in the list of the source's locations. It holds for each equal module
/// whose operations share locations in the same way. `None` if the lowering has made up a location.
fn look_up<'c>(
    diagnostics: &[Diagnostic],
    source: &Source<'_, 'c>,
    compiler: &Compiler,
    configuration: &Configuration,
) -> Option<Vec<Location<'c>>> {
    let (source_key, all) = (source.key()?, source.module.operation().locations());
    let mut first_uses = HashMap::new();
    let mut sharing = Vec::new();
    for (position, &location) in all.iter().enumerate() {
        sharing.push(*first_uses.entry(location).or_insert(position));
    }
    // A kernel goes by its number, so that its name stays out of the key.
    let numbers: HashMap<_, _> = source_key
        .kernels
        .iter()
        .map(String::as_str)
        .zip(0..)
        .collect();
    let mut subjects = Vec::new();
    for diagnostic in diagnostics {
        let number_or_name = |name| numbers.get(name).ok_or(name);
        subjects.push((
            diagnostic.symbol().map(number_or_name),
            diagnostic.instruction(),
        ));
    }

    let find = || -> Option<Vec<usize>> {
        let found = search(diagnostics, source).into_iter();
        found.map(|it| first_uses.get(&it).copied()).collect()
    };
    let positions =
        compiler.remember(configuration, (source_key.digest, sharing, subjects), find)?;
    positions
        .into_iter()
        .map(|it| all.get(it).copied())
        .collect()
}
