//! A value is packed in a loop from a word that all lanes share, and one that they do not. LLVM has
//! its users after the loop read the shared word from its scalar register. That holds the word of
//! the wave's last turn, and not that of the turn on which each lane left.

use super::tools::*;
use std::iter;

pub const WORKAROUND: Workaround = Workaround {
    name: "loop-exit-value",
    reports: &[203256],
    versions: &[22, 23],
    chips: ALL_CHIPS,
    remedy: Remedy::hide(PACKING, pin_in_loop),
};

const PACKING: &[&str] = &[
    "or",
    "xor",
    "add",
    "and",
    "insertelement",
    "shufflevector",
    "bitcast",
];

fn pin_in_loop<'m>(packed: Instruction<'m>, context: &Context<'m>) {
    if packed.ty().size() <= 4 || packed.consumers().all(|it| it.block() == packed.block()) {
        return;
    }
    let nests = iter::successors(context.loops().around(packed.block()), |it| it.parent());
    for nest in nests {
        let mut users: Vec<_> = packed.consumers().collect();
        users.retain(|it| !nest.contains(it.block()));
        if users.is_empty() {
            return;
        }
        let facts = context.facts();
        let is_inside = |it: Instruction| nest.contains(it.block());
        let packs = |it: Instruction| {
            let keeps_words = is_resize(*it) || is_move(*it) || is_kind(*it, &["shl", "lshr"]);
            is_inside(it) && (keeps_words || is_kind(*it, PACKING))
        };
        let is_shared =
            |it: Value<'m>| it.as_instruction().is_some_and(is_inside) && !facts.is_divergent(it);
        let lanes_leave_apart = || {
            nest.blocks()
                .into_iter()
                .any(|it| facts.has_divergent_branch(it))
        };
        if facts.is_divergent(*packed)
            && sources_of(*packed, packs).into_iter().any(is_shared)
            && lanes_leave_apart()
        {
            let copy = pinned(&Builder::after(packed), *packed);
            for user in users {
                replace_operand(user, *packed, copy);
            }
            return;
        }
    }
}
