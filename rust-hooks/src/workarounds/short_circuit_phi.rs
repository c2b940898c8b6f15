//! The structurizer hoists a phi's value out of an `else` block if it costs nothing, and then fills
//! an undefined input of another phi with it. If more than two paths meet, as after a short-circuit
//! `or`, one of them can get the wrong value.

use super::tools::*;
use crate::{llvm::Block, support::reachable};
use std::collections::HashMap;

pub const WORKAROUND: Workaround = Workaround {
    name: "short-circuit-phi",
    reports: &[183792],
    versions: &[22],
    chips: ALL_CHIPS,
    remedy: Remedy::hide(&["phi"], keep_values_in_place),
};

fn keep_values_in_place<'m>(phi: Instruction<'m>, context: &Context<'m>) {
    let mut copies = HashMap::new();
    for (index, (value, block)) in phi.incoming().into_iter().enumerate() {
        if block.successors().len() == 1
            && may_be_hoisted(value, block, context)
            && is_tangled_else(block, phi.block(), context)
        {
            let copy = || hidden_in_place(&Builder::before(block.terminator()), value);
            phi.set_operand(index, *copies.entry(block).or_insert_with(copy));
        }
    }
}

/// Whether the structurizer may find it as a free instruction in `block`. The back end sinks values
/// there, and ends its own code for arguments, merged loads and arithmetic with free instructions.
fn may_be_hoisted<'m>(value: Value<'m>, block: Block<'m>, context: &Context<'m>) -> bool {
    let Some(maker) = value.as_instruction() else {
        return !value.is_constant();
    };
    let is_expanded = is_kind(value, &["load", "mul", "udiv", "urem", "sdiv", "srem"]);
    let stays_elsewhere = maker.block() != block
        && !is_resize(value)
        && !is_move(value)
        && value
            .consumers()
            .any(|it| it.block() == maker.block() && !it.is_a(LLVMPHI));
    !maker.is_a(LLVMPHI) && !stays_elsewhere && (is_expanded || context.facts().is_free(maker))
}

/// Whether `block` may be the `else` of a branch, other than in a plain diamond that ends at `join`.
fn is_tangled_else<'m>(block: Block<'m>, join: Block<'m>, context: &Context<'m>) -> bool {
    let mut siblings: Vec<_> = block
        .predecessors()
        .into_iter()
        .flat_map(Block::successors)
        .collect();
    let is_diamond = |it: &Block<'m>| it.successors() == [join] && join.predecessors().len() == 2;
    let has_one_way_in = block.predecessors().len() == 1;
    siblings.retain(|it| *it != block && *it != join && !(has_one_way_in && is_diamond(it)));
    if siblings.is_empty() {
        return false;
    }
    // An `else` comes after its `then`.
    let later = reachable([block], |from| {
        let onward = from.successors().into_iter();
        onward.filter(move |&to| !context.is_back_edge(from, to))
    });
    siblings.iter().any(|it| !later.contains(it))
}
