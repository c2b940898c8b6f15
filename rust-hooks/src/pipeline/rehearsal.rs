//! Takes some of the cost of a process's first compilation off its path.
//!
//! For a small kernel, a third of that time goes to opening libraries and filling the back end's
//! tables. A second thread does that while the first reads, prepares and optimises. If it fails, the
//! compilation only takes longer.

use super::{Configuration, recipe::Recipe};
use crate::{
    config::{Options, Target},
    host::{self, Guard},
    libraries::{Libraries, LibraryFile},
    llvm::{Module, tables},
    support::Result,
};
use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

const REHEARSAL: &str = "define amdgpu_kernel void @rehearsal() { ret void }";

/// Runs `work`, which reads `source` and compiles it. No cache folder may hold the result.
pub fn while_reading<T>(
    source: &[u8],
    options: &Options,
    configure: impl FnOnce() -> Result<Arc<[Configuration]>> + Send,
    work: impl FnOnce() -> Result<T>,
) -> Result<T> {
    // Without a chip, each module may name its own.
    if options.chip().is_none() || !is_due(options) {
        return work();
    }
    let help = || {
        let configuration = &configure()?[0];
        let libraries = Libraries::device(&configuration.device_libraries, false);
        libraries.digest_each();
        tables::intrinsic_requirement("");
        let (target, library) = (&configuration.target, libraries.named_in(source));
        rehearse(target, options.level(), library, options.guard())
    };
    beside(help, work)
}

/// Runs `work`, which compiles `module` with `recipe`.
pub fn while_compiling<T>(
    module: Module,
    recipe: &Recipe,
    has_spare_thread: bool,
    work: impl FnOnce(Module) -> Result<T>,
) -> Result<T> {
    let settings = &*recipe.settings;
    if !is_due(&settings.options) || !has_spare_thread {
        return work(module);
    }
    // The compilation opens them from the other end.
    let library = settings.libraries.last_called_by(&module);
    let (level, guard) = (settings.options.level(), module.guard());
    let help = || rehearse(&settings.target, level, library, guard);
    beside(help, || work(module))
}

/// At most once in a process. That first call prepares its thread's heap too.
fn is_due(options: &Options) -> bool {
    static IS_WARM: AtomicBool = AtomicBool::new(false);
    if IS_WARM.swap(true, Ordering::Relaxed) {
        return false;
    }
    host::prepare_heap();
    // LLVM's options may print what is compiled, or time it.
    options.llvm_options().is_empty()
}

fn beside<T>(
    help: impl FnOnce() -> Result<()> + Send,
    work: impl FnOnce() -> Result<T>,
) -> Result<T> {
    let help = || {
        host::prepare_heap();
        _ = host::with_llvm_options(&[], help);
    };
    host::with_helper(help, work)
}

fn rehearse(target: &Target, level: u8, library: Option<&LibraryFile>, guard: Guard) -> Result<()> {
    if let Some(library) = library {
        library.open(guard)?;
    }
    let module = Module::parse(REHEARSAL.as_bytes(), guard)?;
    let machine = target.machine(level);
    machine.fill_register_tables(module.kernels().next().expect("it has one"));
    // To the pool, where the compilation finds it.
    drop(machine);
    Ok(())
}
