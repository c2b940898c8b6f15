//! Assembly text says much twice: in a kernel's descriptor, which the chip reads, and in its
//! metadata, which the runtime reads. The assembler compares neither with the other, nor with the chip.

use super::limits::{Memory, too_much};
use crate::{
    config::{Limits, MAX_WORK_GROUP_SIZE, Target},
    support::Diagnostic,
};
use code_object::{KernelMetadata, Symbol, word_at};

/// A kernel must start at a multiple of this. So long, too, is the code that preloading skips.
const ENTRY_BYTES: usize = 256;
/// That code ends with `s_nop 0`, or with a branch to the next instruction.
const PROLOGUE_ENDS: [u32; 2] = [0xbf80_0000, 0xbf82_0000];

/// Each diagnostic, with the key of the metadata that it is about. `None` stands for the code.
pub fn check(
    kernel: &KernelMetadata,
    code: &Symbol,
    descriptor: &[u8],
    target: &Target,
) -> Vec<(Diagnostic, Option<&'static str>)> {
    let name = &kernel.name;
    let [lds, scratch, kernarg, properties] = [0, 4, 8, 56].map(|at| word_at(descriptor, at));
    let wave_size = if properties & 1 << 10 == 0 { 64 } else { 32 };
    let mut found = Vec::new();
    for (in_descriptor, in_metadata, key) in [
        (lds, kernel.lds_bytes, ".group_segment_fixed_size"),
        (scratch, kernel.scratch_bytes, ".private_segment_fixed_size"),
        (kernarg, kernel.kernarg_bytes, ".kernarg_segment_size"),
        (wave_size, kernel.wave_size, ".wavefront_size"),
    ] {
        // A descriptor need not state the arguments' size.
        if in_descriptor != in_metadata && (key, in_descriptor) != (".kernarg_segment_size", 0) {
            let message = format!(
                "the {key} of '{name}' is {in_metadata}, but its .amdhsa_kernel block has \
                 {in_descriptor}. Change both"
            );
            found.push((Diagnostic::error(message), Some(key)));
        }
    }

    let limits = Limits::of(target);
    for (memory, need, limit, key) in [
        (
            Memory::Lds,
            lds,
            limits.lds_bytes,
            ".group_segment_fixed_size",
        ),
        (
            Memory::Scratch,
            scratch,
            limits.scratch_bytes,
            ".private_segment_fixed_size",
        ),
    ] {
        if u64::from(need) > limit {
            found.push((
                too_much(memory, name, need.into(), limit, &target.chip),
                Some(key),
            ));
        }
    }
    if !(1..=MAX_WORK_GROUP_SIZE).contains(&kernel.max_work_group_size) {
        let message =
            format!("the work-groups of '{name}' must have 1 to {MAX_WORK_GROUP_SIZE} items");
        found.push((Diagnostic::error(message), Some(".max_flat_workgroup_size")));
    }
    let ends = kernel
        .arguments
        .iter()
        .map(|it| it.offset.saturating_add(it.size));
    if let Some(end) = ends.max().filter(|&end| end > kernel.kernarg_bytes) {
        let message = format!("the arguments of '{name}' end at {end}, beyond its segment");
        found.push((Diagnostic::error(message), Some(".kernarg_segment_size")));
    }

    if code.alignment < ENTRY_BYTES as u64 {
        let message = format!("kernel '{name}' needs `.p2align 8` just before its label");
        found.push((Diagnostic::error(message), None));
    }
    let preloads = properties >> 16 & 0x7f != 0 && target.facts.major == 9;
    if preloads && !PROLOGUE_ENDS.contains(&word_at(code.bytes, ENTRY_BYTES - 4)) {
        let message = format!(
            "kernel '{name}' preloads arguments, so a GPU may start it {ENTRY_BYTES} bytes after its \
             label. Keep the `.p2align 8` after the code that loads them"
        );
        found.push((Diagnostic::warning(message), None));
    }
    found
}
