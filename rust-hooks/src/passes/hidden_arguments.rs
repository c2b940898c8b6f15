//! Sets the attributes that say which hidden arguments and which registers a kernel does without.

use crate::{
    analysis::{HiddenArgument, HiddenReads},
    llvm::{Function, Machine, Module},
    support::Result,
};

/// What `amdgpu-attributor` may find that a function does not use.
const UNUSED_INPUTS: [&str; 20] = [
    "amdgpu-no-cluster-id-x",
    "amdgpu-no-cluster-id-y",
    "amdgpu-no-cluster-id-z",
    "amdgpu-no-completion-action",
    "amdgpu-no-default-queue",
    "amdgpu-no-dispatch-id",
    "amdgpu-no-dispatch-ptr",
    "amdgpu-no-flat-scratch-init",
    "amdgpu-no-heap-ptr",
    "amdgpu-no-hostcall-ptr",
    "amdgpu-no-implicitarg-ptr",
    "amdgpu-no-lds-kernel-id",
    "amdgpu-no-multigrid-sync-arg",
    "amdgpu-no-queue-ptr",
    "amdgpu-no-workgroup-id-x",
    "amdgpu-no-workgroup-id-y",
    "amdgpu-no-workgroup-id-z",
    "amdgpu-no-workitem-id-x",
    "amdgpu-no-workitem-id-y",
    "amdgpu-no-workitem-id-z",
];

/// The hidden arguments that cost the runtime work, or that it may be unable to give.
const SERVICES: [(HiddenArgument, &str); 5] = [
    (HiddenArgument::HostcallBuffer, "amdgpu-no-hostcall-ptr"),
    (
        HiddenArgument::MultigridSync,
        "amdgpu-no-multigrid-sync-arg",
    ),
    (HiddenArgument::Heap, "amdgpu-no-heap-ptr"),
    (HiddenArgument::DefaultQueue, "amdgpu-no-default-queue"),
    (
        HiddenArgument::CompletionAction,
        "amdgpu-no-completion-action",
    ),
];

/// Finds the unused inputs again, for code that may have changed since LLVM found them. A kernel
/// that reads an input which it is said not to use gets poison.
pub fn infer_again(module: &mut Module, machine: &mut Machine) -> Result<()> {
    for function in module.definitions() {
        for attribute in UNUSED_INPUTS {
            function.remove_attribute(attribute);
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
    for (argument, attribute) in SERVICES {
        if !reads.includes(argument) {
            kernel.set_attribute(attribute, "");
        }
    }
}
