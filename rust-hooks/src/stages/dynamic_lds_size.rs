//! Lists the hidden argument `hidden_dynamic_lds_size` only for the kernels that read it.
//!
//! The back end lists it for every kernel with dynamic LDS, and no attribute stops that. HIP 6.0 and
//! older take it for an argument of the kernel's own, and read past the end of the launch's list.

use crate::{
    support::Result,
    values::{DYNAMIC_LDS_SIZE, ModuleInfo},
};
use code_object::{Elf, KernelMetadata};

/// Changes the object file, and has the ISA's text match it.
pub fn unlist_where_unread(object: &mut Vec<u8>, info: &mut ModuleInfo) -> Result<()> {
    let is_needless = |kernel: &KernelMetadata| {
        let is_listed = kernel
            .arguments
            .iter()
            .any(|it| it.value_kind == DYNAMIC_LDS_SIZE);
        is_listed
            && info
                .kernels
                .get(&kernel.name)
                .is_some_and(|it| !it.reads_dynamic_lds_size)
    };
    let kernels = Elf::parse(object)?.metadata()?.kernels;
    let needless: Vec<_> = (0..kernels.len())
        .filter(|&it| is_needless(&kernels[it]))
        .collect();
    if needless.is_empty() {
        return Ok(());
    }
    code_object::remove_argument(object, &needless, DYNAMIC_LDS_SIZE)?;
    for final_ir in &mut info.final_ir {
        final_ir.unlisted.clone_from(&needless);
    }
    Ok(())
}
