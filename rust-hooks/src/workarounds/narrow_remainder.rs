//! Without optimisation, a narrow quotient and its remainder become one 16-bit operation, for which
//! selection has no code.

use super::tools::*;

pub const WORKAROUND: Workaround = Workaround {
    name: "narrow-remainder",
    reports: &[],
    versions: &[22],
    chips: &["gfx8*", "gfx9*", "gfx1*"],
    remedy: Remedy::expand(&["urem", "srem"], widen),
};

fn widen<'m>(remainder: Instruction<'m>, context: &Context<'m>) {
    if !context.is_optimized() && remainder.ty().lane_bits() <= 16 {
        remainder.replace_with(divide_in_32_bits(remainder, |_, numerator| numerator));
    }
}
