//! A load straight to LDS is described as writing the first lane's word alone. A read of another
//! lane's word then seems unrelated, and is moved before the load, or does not wait for it.

use super::tools::*;

pub const WORKAROUND: Workaround = Workaround {
    name: "lds-load-wait",
    reports: &[175845],
    versions: &[22],
    chips: &["gfx9*", "gfx10*"],
    remedy: Remedy::hide(LOADS_TO_LDS, hide_offset),
};

fn hide_offset<'m>(load: Instruction<'m>, _: &Context<'m>) {
    let zero = load.module().integer_type(32).integer(0);
    wrap_operand(load, 1, |builder, tile| {
        builder.offset_by(tile, hidden(builder, zero))
    });
}
