//! Takes some of the cost of a process's first compilation off its path.
//!
//! For a small kernel, a third of that time goes to opening libraries, paging in LLVM's back end,
//! binding its symbols and filling its register tables. A second thread does that, with a kernel of
//! its own, while the first prepares and optimises.

use super::recipe::Recipe;
use crate::{
    host::{self, Guard},
    libraries::LibraryFile,
    llvm::{Module, Output, tables},
    stages::Settings,
    support::Result,
};
use std::{
    sync::atomic::{AtomicBool, Ordering},
    thread::{self, ScopedJoinHandle},
};

const REHEARSAL: &str = r#"
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @rehearsal(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %place = getelementptr float, ptr addrspace(1) %data, i32 %id
  %old = load float, ptr addrspace(1) %place
  %new = fadd float %old, 1.0
  store float %new, ptr addrspace(1) %place
  ret void
}"#;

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
    host::keep_freed_memory();
    let (settings, guard) = (&*recipe.settings, module.guard());
    // LLVM's options may print what is compiled, or time it.
    if !has_spare_thread || !settings.options.llvm_options().is_empty() || *host::CORES < 2 {
        return work(module);
    }
    // The compilation opens them from the other end.
    let library = settings.libraries.last_called_by(&module);
    let rehearse = || {
        let rehearse = || rehearse(settings, library, guard);
        host::without_fork(|| host::with_llvm_options(&[], rehearse))
    };
    thread::scope(|scope| {
        // If either fails, the compilation only takes longer.
        let helper = thread::Builder::new().spawn_scoped(scope, rehearse);
        let result = host::catch_panic(|| work(module));
        _ = host::wait_for_threads(|| helper.map(ScopedJoinHandle::join));
        result
    })
}

fn rehearse(settings: &Settings, library: Option<&LibraryFile>, guard: Guard) -> Result<()> {
    if let Some(library) = library {
        library.open(guard)?;
    }
    let mut module = Module::parse(REHEARSAL.as_bytes(), guard)?;
    tables::intrinsic_requirement("");
    let mut machine = settings.target.machine(settings.options.level());
    module.set_data_layout(&machine.data_layout());
    let object = module.emit(Output::Object, &mut machine)?;
    // Back to the pool, where the compilation finds it.
    drop(machine);
    host::link_objects(&[&object], guard)?;
    Ok(())
}
