//! Lists the hidden argument `hidden_dynamic_lds_size` only for the kernels that read it.
//!
//! The back end lists it for every kernel with dynamic LDS, and no attribute stops that. HIP 6.0 and
//! older take it for an argument of the kernel's own, and read past the end of the launch's list.

use crate::{support::Result, values::ModuleInfo};
use code_object::{Elf, KernelMetadata};

const KIND: &str = "hidden_dynamic_lds_size";
/// How a kernel's metadata starts in assembly text, and how an argument's does within that.
const KERNEL_START: &str = "\n  - .";
const ARGUMENT_START: &str = "\n      - .";

/// Changes the object file, and the ISA's text to match.
pub fn unlist_where_unread(object: &mut Vec<u8>, info: &mut ModuleInfo) -> Result<()> {
    let is_needless = |kernel: &KernelMetadata| {
        let is_listed = kernel.arguments.iter().any(|it| it.value_kind == KIND);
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
    code_object::remove_argument(object, &needless, KIND)?;
    if let Some(listings) = &mut info.listings {
        listings.isa = remove_from_text(&listings.isa, &needless).unwrap_or(listings.isa.clone());
    }
    Ok(())
}

/// `kernels` are positions in the metadata. Another hidden argument may or may not follow this one.
fn remove_from_text(isa: &str, kernels: &[usize]) -> Option<String> {
    let (code, metadata) = isa.split_at(isa.rfind("\namdhsa.kernels:")?);
    let mut entries: Vec<_> = metadata.split(KERNEL_START).map(String::from).collect();
    for &kernel in kernels {
        let entry = entries.get_mut(kernel + 1)?;
        // The keys are in alphabetical order, so the kind is an argument's last.
        let end = entry.rfind(&format!(" {KIND}\n"))? + 1 + KIND.len();
        let start = entry[..end].rfind(ARGUMENT_START)?;
        entry.replace_range(start..end, "");
    }
    Some(code.to_owned() + &entries.join(KERNEL_START))
}
