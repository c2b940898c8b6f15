//! Linking in the library functions that a module needs.

use super::{Libraries, old, set::Role};
use crate::{
    analysis::imports,
    llvm::{Machine, Module},
    support::{Diagnostic, Result},
};
use std::{
    collections::{BTreeSet, HashSet},
    path::Path,
    sync::Arc,
};

/// Checks and adapts what is taken from one of the user's own files.
pub type Fit<'a> = &'a mut dyn FnMut(&Path, Arc<[u8]>) -> Result<Arc<[u8]>>;

/// Links libraries into one module, perhaps more than once.
#[derive(Clone, Default, Hash)]
pub struct Linker {
    /// The files, by position, whose constructors the module has.
    linked_files: BTreeSet<usize>,
    /// The libraries' variables that the code may write.
    linked_variables: BTreeSet<String>,
}

impl Linker {
    /// Links in what the module needs, as internal code. Returns the names of what is new.
    pub fn link(
        &mut self,
        module: &mut Module,
        machine: &mut Machine,
        libraries: &Libraries,
        fit: Fit,
    ) -> Result<HashSet<String>> {
        bind_printf(module, machine)?;
        // LLVM's linker takes all that is declared, whether or not it is used.
        for function in module.declarations().filter(|it| !it.is_used()) {
            function.erase();
        }
        module.sweep();
        // By address, because linking may rename the module's internal symbols.
        let defined_before: HashSet<_> = module.defined_globals().map(|it| it.as_raw()).collect();
        let declared_variables: Vec<_> = module
            .variables()
            .filter(|variable| variable.is_declaration())
            .map(|variable| variable.name())
            .collect();

        self.link_imports(module, machine, libraries, fit)?;
        let sine = module.function(old::HALF_SINE);
        if sine.is_some_and(|it| !defined_before.contains(&it.as_raw())) && libraries.are_old() {
            old::replace_half_sine(module)?;
            self.link_imports(module, machine, libraries, fit)?;
        }

        for name in declared_variables {
            if module.function(&name).is_some() {
                let message = format!(
                    "'{name}' is declared as a variable, but a library defines it as a function"
                );
                return Err(Diagnostic::error(message).at_symbol(name).into());
            }
        }
        let mut new_names = HashSet::new();
        for global in module.defined_globals() {
            if !defined_before.contains(&global.as_raw()) && !global.name().starts_with("llvm.") {
                global.internalize();
                new_names.insert(global.name());
            }
        }
        Ok(new_names)
    }

    /// Goes round the files until none has anything more, since one may need an earlier one.
    fn link_imports(
        &mut self,
        module: &mut Module,
        machine: &mut Machine,
        libraries: &Libraries,
        fit: Fit,
    ) -> Result<()> {
        let mut missing = imports(module);
        loop {
            let missing_before = missing.clone();
            for (index, (file, role)) in libraries.files.iter().enumerate() {
                // We define the `__oclc_` constants ourselves.
                let mut wanted = missing.clone();
                wanted.retain(|name| role.may_define(name) && !name.starts_with("__oclc_"));
                if wanted.is_empty() {
                    continue;
                }
                let with_constructors = !self.linked_files.contains(&index);
                let Some(mut part) = file.extract(&wanted, with_constructors, module.guard())?
                else {
                    continue;
                };
                if *role == Role::Own {
                    part = fit(file.path(), part)?;
                }
                module.link(&part).map_err(|error| file.blame(error))?;
                self.linked_files.insert(index);
                bind_printf(module, machine)?;
                missing = imports(module);
            }
            if missing == missing_before {
                return Ok(());
            }
        }
    }

    /// Records the writable variables among `new_names` that are still there.
    pub fn record_state(&mut self, module: &Module, new_names: &HashSet<String>) -> Result<()> {
        for variable in module.variables() {
            let name = variable.name();
            if variable.is_read_only() || !new_names.contains(&name) {
                continue;
            }
            // The first copy has been through the optimiser, and may be gone.
            if !self.linked_variables.insert(name.clone()) {
                return Err(format!(
                    "a late call needs the library's variable '{name}' again. Add the call before \
                     linking"
                )
                .into());
            }
        }
        Ok(())
    }
}

/// Turns OpenCL's `printf` into a table of formats and calls to its library. That cannot wait for
/// the optimiser, since the library also has a `printf` that does nothing.
fn bind_printf(module: &mut Module, machine: &mut Machine) -> Result<()> {
    let printf = module.function("printf");
    if printf.is_some_and(|printf| printf.is_declaration() && printf.is_used()) {
        module.run_passes("amdgpu-printf-runtime-binding", machine)?;
    }
    Ok(())
}
