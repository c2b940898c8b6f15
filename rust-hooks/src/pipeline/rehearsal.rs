//! Takes some of the cost of a process's first compilation off its path.
//!
//! For a small kernel, a third of that time goes to opening libraries and filling the back end's
//! register tables. A second thread does that while the first prepares and optimises.

use super::recipe::Recipe;
use crate::{
    host::{self, Guard},
    libraries::LibraryFile,
    llvm::{Module, tables},
    stages::Settings,
    support::Result,
};
use std::sync::atomic::{AtomicBool, Ordering};

const REHEARSAL: &str = "define amdgpu_kernel void @rehearsal() { ret void }";

/// Runs `work`, which compiles `module` with `recipe`.
pub fn alongside<T>(
    module: Module,
    recipe: &Recipe,
    has_spare_thread: bool,
    work: impl FnOnce(Module) -> Result<T>,
) -> Result<T> {
    static IS_WARM: AtomicBool = AtomicBool::new(false);
    if IS_WARM.swap(true, Ordering::Relaxed) {
        return work(module);
    }
    host::prepare_heap();
    let (settings, guard) = (&*recipe.settings, module.guard());
    // LLVM's options may print what is compiled, or time it.
    if !has_spare_thread || !settings.options.llvm_options().is_empty() {
        return work(module);
    }
    // The compilation opens them from the other end.
    let library = settings.libraries.last_called_by(&module);
    // If this fails, the compilation only takes longer.
    let rehearse = || _ = host::with_llvm_options(&[], || rehearse(settings, library, guard));
    host::with_helper(rehearse, || work(module))
}

fn rehearse(settings: &Settings, library: Option<&LibraryFile>, guard: Guard) -> Result<()> {
    host::prepare_heap();
    if let Some(library) = library {
        library.open(guard)?;
    }
    tables::intrinsic_requirement("");
    let module = Module::parse(REHEARSAL.as_bytes(), guard)?;
    // It then goes to the pool, where the compilation finds it.
    let machine = settings.target.machine(settings.options.level());
    module.set_data_layout(&machine.data_layout());
    machine.fill_register_tables(module.kernels().next().expect("it has one"));
    Ok(())
}
