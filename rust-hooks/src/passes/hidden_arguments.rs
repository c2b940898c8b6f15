//! Sets the attributes that say which hidden arguments and which registers a kernel does without.

use crate::{
    analysis::{HiddenArgument, HiddenReads},
    llvm::{Function, Machine, Module},
    support::Result,
};

/// What `amdgpu-attributor` may find that a function does not use, as `amdgpu-no-NAME`. Each id has
/// an attribute for each axis.
const IDS: [&str; 3] = ["cluster-id", "workgroup-id", "workitem-id"];
const INPUTS: [&str; 6] = [
    "dispatch-id",
    "dispatch-ptr",
    "flat-scratch-init",
    "implicitarg-ptr",
    "lds-kernel-id",
    "queue-ptr",
];

/// The same for the hidden arguments that cost the runtime work, or that it may be unable to give.
const SERVICES: [(HiddenArgument, &str); 5] = [
    (HiddenArgument::HostcallBuffer, "hostcall-ptr"),
    (HiddenArgument::MultigridSync, "multigrid-sync-arg"),
    (HiddenArgument::Heap, "heap-ptr"),
    (HiddenArgument::DefaultQueue, "default-queue"),
    (HiddenArgument::CompletionAction, "completion-action"),
];

/// Finds the unused inputs again, for code that may have changed since LLVM found them. A kernel
/// that reads an input which it is said not to use gets poison.
pub fn infer_again(module: &mut Module, machine: &mut Machine) -> Result<()> {
    for function in module.definitions() {
        let remove = |name: &str| function.remove_attribute(&format!("amdgpu-no-{name}"));
        INPUTS
            .into_iter()
            .chain(SERVICES.map(|it| it.1))
            .for_each(remove);
        for axis in ["x", "y", "z"] {
            IDS.iter().for_each(|id| remove(&format!("{id}-{axis}")));
        }
    }
    if machine.back_end_level() > 0 {
        module.run_passes("amdgpu-attributor", machine)?;
    }
    Ok(())
}

/// LLVM does this only in its default pipelines from level 1 on, and never for `optnone` code. HIP
/// refuses a kernel that lists the hostcall buffer where there are no PCIe atomics.
pub fn drop_unread_services(kernel: Function, reads: &HiddenReads) {
    for (argument, name) in SERVICES {
        if !reads.includes(argument) {
            kernel.set_attribute(&format!("amdgpu-no-{name}"), "");
        }
    }
}
