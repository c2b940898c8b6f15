//! Links a hook's own LLVM IR into a unit.

use super::{Dump, Prepared, Source, Unit, prepare};
use crate::{
    host::Interrupt,
    llvm::{Format, Module, address_space::LDS},
    passes::{float_modes, norecurse},
    support::Result,
};

/// Its functions become the unit's own, and its variables are exported unless they are internal.
pub fn link_snippet(unit: &mut Unit, snippet: Module) -> Result<()> {
    unit.verify_if_touched()?;
    // It is a front end's IR like any other.
    let settings = unit.settings.clone();
    let source = Unit::new(snippet, settings, Dump::Nowhere, Interrupt::default());
    let Prepared(mut snippet) = prepare(Source(source))?;
    let options = &unit.settings.options;
    snippet.run_passes("cgscc(function-attrs)")?;
    norecurse::after_pipeline(&mut snippet.module, &mut snippet.machine, options)?;

    let mut functions = Vec::new();
    for global in snippet.module.defined_globals() {
        let name = global.name();
        if global.is_local() || name.starts_with("llvm.") {
            continue;
        }
        if unit.module.global(&name).is_some_and(|it| it.is_root()) {
            return Err(format!("the module defines '{name}' already").into());
        }
        if global.as_function().is_some_and(|it| !it.is_kernel()) {
            functions.push(name);
        } else if global.address_space() != Some(LDS) {
            global.export();
        }
    }
    unit.is_touched.set(true);
    unit.module
        .link_whole(&snippet.module.write(Format::Bitcode)?)?;
    let module = &unit.module;
    float_modes::adapt_library(module, |it| functions.contains(&it.name()), options);
    for function in functions.iter().filter_map(|name| module.function(name)) {
        function.internalize();
    }
    Ok(())
}
