//! Takes some of the cost of a process's first compilation off its path.
//!
//! For a small kernel, a third of that time goes to opening libraries and filling the back end's
//! tables. A second thread does that while the first prepares and optimises. If it fails, the
//! compilation only takes longer.

use super::recipe::Recipe;
use crate::{
    host::{self, CORES, Guard, catch_panic},
    libraries::LibraryFile,
    llvm::{Module, tables},
    stages::Settings,
    support::Result,
};
use std::{
    sync::atomic::{AtomicBool, Ordering},
    thread::{self, ScopedJoinHandle},
};

const REHEARSAL: &str = "define amdgpu_kernel void @rehearsal() { ret void }";

/// Runs `work`, which compiles `module` with `recipe`.
pub fn while_compiling<T>(
    module: Module,
    recipe: &Recipe,
    has_spare_thread: bool,
    work: impl FnOnce(Module) -> Result<T>,
) -> Result<T> {
    static IS_WARM: AtomicBool = AtomicBool::new(false);
    let settings = &*recipe.settings;
    let is_first = !IS_WARM.swap(true, Ordering::Relaxed);
    // LLVM's options may print what is compiled, or time it.
    if !is_first || !has_spare_thread || *CORES < 2 || !settings.options.llvm_options().is_empty() {
        return work(module);
    }
    // The compilation opens them from the other end.
    let (library, guard) = (settings.libraries.last_called_by(&module), module.guard());
    let help = || host::with_llvm_options(&[], || rehearse(settings, library, guard));
    thread::scope(|scope| {
        let helper = thread::Builder::new().spawn_scoped(scope, || host::without_fork(help));
        let result = catch_panic(|| work(module));
        _ = host::wait_for_threads(|| helper.map(ScopedJoinHandle::join));
        result
    })
}

fn rehearse(settings: &Settings, library: Option<&LibraryFile>, guard: Guard) -> Result<()> {
    tables::intrinsic_requirement("");
    if let Some(library) = library {
        library.open(guard)?;
    }
    let module = Module::parse(REHEARSAL.as_bytes(), guard)?;
    let machine = settings.target.machine(settings.options.level());
    machine.fill_register_tables(module.kernels().next().expect("it has one"));
    // To the pool, where the compilation finds it.
    drop(machine);
    Ok(())
}
