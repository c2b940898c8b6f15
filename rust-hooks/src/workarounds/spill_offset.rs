//! A value is spilled in pieces of four words, and a rest. LLVM leaves the rest out when it checks
//! that each offset fits its field, so the rest's offset can wrap round to a negative one.

use super::tools::*;
use crate::{config::Target, llvm::Type};

pub const WORKAROUND: Workaround = Workaround {
    name: "spill-offset",
    reports: &[179182],
    versions: &[22],
    chips: &["gfx94*", "gfx950", "gfx11*"],
    remedy: Remedy::Retry(Retry {
        suspects,
        is_faulty,
        rewrite: shift_frame,
    }),
};

const WRAPPED_OFFSETS: &[&str] = &["offset:-4096", "offset:-4092", "offset:-4088"];
/// The most words that a register of such a size has.
const MAX_WORDS: u64 = 11;

/// One instruction of each function that has a value which is spilled with a rest.
fn suspects(module: &Module) -> Vec<Instruction<'_>> {
    let makes_one = |instruction: &Instruction| match instruction.allocated_bytes() {
        // An array may be moved to registers.
        Some(bytes) => has_rest(bytes),
        None => holds_one(instruction.ty()),
    };
    let functions = module.definitions();
    functions
        .filter_map(|it| it.instructions().find(makes_one))
        .collect()
}

fn holds_one(ty: Type) -> bool {
    match ty.lanes() {
        Some(lanes) => has_rest(u64::from(lanes) * u64::from(ty.lane_bits()) / 8),
        None => ty.fields().into_iter().any(holds_one),
    }
}

fn has_rest(bytes: u64) -> bool {
    let words = bytes.div_ceil(4);
    (5..=MAX_WORDS).contains(&words) && !words.is_multiple_of(4)
}

fn is_faulty(code: &[IsaInstruction], _: &Target) -> bool {
    code.iter().any(|access| {
        // A spill has no address in a vector register.
        let address = usize::from(access.mnemonic.starts_with("scratch_load"));
        access.mnemonic.starts_with("scratch_")
            && access.registers(address).is_none()
            && access
                .modifiers
                .split(' ')
                .any(|it| WRAPPED_OFFSETS.contains(&it))
    })
}

/// Adds a slot, which moves those of the spills.
fn shift_frame(suspect: Instruction) {
    let (module, first) = (suspect.module(), suspect.function().instructions().next());
    let (builder, word) = (
        Builder::before(first.unwrap_or(suspect)),
        module.integer_type(32),
    );
    let slot = builder.alloca(word.array(8), word.integer(1), 4);
    builder.assembly(("", "s"), module.void_type(), &[slot]);
}
