//! Whether two accesses of a nest can touch the same byte, now or at run time.

use super::{accumulators::Access, ranges::Ranges};
use crate::llvm::{
    Loop, Op, Predicate,
    address_space::{CONSTANT, FLAT, GLOBAL, LDS, SCRATCH},
};

pub enum Overlap {
    Never,
    /// Their addresses can be compared.
    Testable,
    Unknown,
}

pub fn between<'a, 'm>(
    one: &Access<'a, 'm>,
    other: &Access<'a, 'm>,
    nest: Loop<'a, 'm>,
) -> Overlap {
    match (one.space, other.space) {
        (GLOBAL, LDS | SCRATCH) | (LDS, GLOBAL | CONSTANT | SCRATCH) => return Overlap::Never,
        _ if !nest
            .analyses()
            .may_alias(one.instruction, other.instruction) =>
        {
            return Overlap::Never;
        }
        // Global memory has the same addresses in these three.
        (FLAT | GLOBAL, FLAT | GLOBAL | CONSTANT) | (LDS, LDS) => {}
        _ => return Overlap::Unknown,
    }
    // A test would always fail for one place, and mostly for two that move through one buffer.
    let is_same_buffer = one.address.pointer_base() == other.address.pointer_base();
    if one.address == other.address || is_same_buffer && !one.address.is_invariant_in(nest) {
        return Overlap::Unknown;
    }
    Overlap::Testable
}

/// Adds to the test that the two touch no byte in common, anywhere in the nest.
pub fn require_apart<'a, 'm>(
    one: &Access<'a, 'm>,
    other: &Access<'a, 'm>,
    ranges: &mut Ranges<'a, 'm>,
) -> Option<()> {
    let (first, second) = (ranges.of(one.address)?, ranges.of(other.address)?);
    let bits = one.address.bits();
    // How far each one's last byte is from its first.
    let reach = ranges.add(first.span, ranges.number(one.ty.size().checked_sub(1)?));
    let other_reach = ranges.add(second.span, ranges.number(other.ty.size().checked_sub(1)?));
    // They overlap just if the last byte of `one` is this near to the first of `other`. Going round
    // the address space makes no difference to that.
    let last_byte = ranges.add(first.low, ranges.resize(reach, bits, Op::LLVMZExt));
    let distance = ranges.resize(ranges.subtract(last_byte, second.low), 64, Op::LLVMZExt);
    ranges.require(
        Predicate::LLVMIntUGT,
        distance,
        ranges.add(reach, other_reach),
    );
    Some(())
}
