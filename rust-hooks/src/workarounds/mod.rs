//! Workarounds for LLVM's faults, one a file. `docs/workarounds.md` lists them for users.

#[cfg(test)]
mod tests;
mod tools;

mod bf16_from_integers;
mod bf16_operations;
mod bit_compared_twice;
mod byte_pack_sign;
mod byte_products;
mod carry_out;
mod clamped_maximum;
mod copysign_from_double;
mod divide_24_bits;
mod divide_narrowed;
mod dpp_commuted;
mod dpp_reversed_operands;
mod dpp_scalar_operand;
mod dynamic_stack_address;
mod dynamic_stack_size;
mod exported_functions;
mod half_dot_product;
mod half_negative_zero;
mod huge_integer_float;
mod kernel_alias;
mod lds_load_order;
mod lds_load_wait;
mod long_saturation;
mod loop_exit_value;
mod loop_fence_wait;
mod mfma_wait;
mod mixed_mfma;
mod multiply_24_bits;
mod narrow_indices;
mod narrow_leading_zeros;
mod narrow_remainder;
mod negated_last_element;
mod negated_median;
mod negative_power;
mod noalias_barrier;
mod or_high_half;
mod packed_negation;
mod private_array_crash;
mod product_zero_sign;
mod saturate_to_128;
mod saturating_atomic;
mod select_and_branch;
mod select_nan;
mod select_zero_sign;
mod shared_sum_sign;
mod shift_16_bits;
mod short_circuit_phi;
mod short_saturation;
mod signed_byte_as_float;
mod spill_offset;
mod stack_restore;
mod stack_select;
mod stale_scalar_load;
mod subtract_from_zero;
mod sunk_lane_operations;
mod three_way_bits;
mod truncated_index;
mod uniform_half;
mod uniform_trap;
mod unsigned_field;
mod vector_or_lane;
mod weak_buffer_exchange;
mod wide_carry;
mod wide_store_hazard;
mod writeback_wait;

pub use tools::{Stage, retries::Retries};

use crate::{
    config::Target,
    llvm::{BackEndChanges, Machine, Module},
    support::{Result, suggestion},
};
use tools::{Remedy, Workaround};

/// In the order that they run in, within a stage.
const ALL: &[&Workaround] = &[
    &bf16_from_integers::WORKAROUND,
    &bf16_operations::WORKAROUND,
    &bit_compared_twice::WORKAROUND,
    &carry_out::WORKAROUND,
    &clamped_maximum::WORKAROUND,
    &copysign_from_double::WORKAROUND,
    &divide_24_bits::WORKAROUND,
    &divide_narrowed::WORKAROUND,
    &dpp_commuted::WORKAROUND,
    &dpp_reversed_operands::WORKAROUND,
    &dpp_scalar_operand::WORKAROUND,
    &dynamic_stack_address::WORKAROUND,
    &dynamic_stack_size::WORKAROUND,
    &exported_functions::WORKAROUND,
    &half_dot_product::WORKAROUND,
    &half_negative_zero::WORKAROUND,
    &huge_integer_float::WORKAROUND,
    &kernel_alias::WORKAROUND,
    &lds_load_order::WORKAROUND,
    &lds_load_wait::WORKAROUND,
    &long_saturation::WORKAROUND,
    &loop_exit_value::WORKAROUND,
    &loop_fence_wait::WORKAROUND,
    &mfma_wait::WORKAROUND,
    &mixed_mfma::WORKAROUND,
    &multiply_24_bits::WORKAROUND,
    &narrow_indices::WORKAROUND,
    &narrow_leading_zeros::WORKAROUND,
    &narrow_remainder::WORKAROUND,
    &negated_last_element::WORKAROUND,
    &negated_median::WORKAROUND,
    &negative_power::WORKAROUND,
    &noalias_barrier::WORKAROUND,
    &or_high_half::WORKAROUND,
    &packed_negation::WORKAROUND,
    &private_array_crash::WORKAROUND,
    &product_zero_sign::WORKAROUND,
    &saturate_to_128::WORKAROUND,
    &saturating_atomic::WORKAROUND,
    &select_and_branch::WORKAROUND,
    &select_nan::WORKAROUND,
    &select_zero_sign::WORKAROUND,
    &shared_sum_sign::WORKAROUND,
    &shift_16_bits::WORKAROUND,
    &short_circuit_phi::WORKAROUND,
    &short_saturation::WORKAROUND,
    &signed_byte_as_float::WORKAROUND,
    &spill_offset::WORKAROUND,
    &stack_restore::WORKAROUND,
    &stack_select::WORKAROUND,
    &stale_scalar_load::WORKAROUND,
    &subtract_from_zero::WORKAROUND,
    &sunk_lane_operations::WORKAROUND,
    &truncated_index::WORKAROUND,
    &uniform_half::WORKAROUND,
    &uniform_trap::WORKAROUND,
    &unsigned_field::WORKAROUND,
    &vector_or_lane::WORKAROUND,
    &weak_buffer_exchange::WORKAROUND,
    &wide_carry::WORKAROUND,
    &wide_store_hazard::WORKAROUND,
    &writeback_wait::WORKAROUND,
    // These look at the bitwise code that the others may have added.
    &byte_pack_sign::WORKAROUND,
    &byte_products::WORKAROUND,
    &three_way_bits::WORKAROUND,
];

fn needed(target: &Target) -> Vec<&'static Workaround> {
    let (all, chipset) = (ALL.iter().copied(), target.chipset());
    all.filter(|it| it.is_needed(&chipset, &target.skipped_workarounds))
        .collect()
}

/// Rewrites a valid module.
pub fn apply(stage: Stage, module: &mut Module, target: &Target, machine: &Machine) {
    tools::apply::apply(&needed(target), stage, module, (target, machine));
}

/// What every run of the back end is given.
pub fn back_end_changes(target: &Target) -> BackEndChanges {
    let mut changes = BackEndChanges::default();
    for workaround in needed(target) {
        match workaround.remedy {
            Remedy::Veto(veto) => changes.vetoes.push(veto),
            Remedy::Detour(detour) => changes.detours.push(detour),
            _ => {}
        }
    }
    changes
}

/// For a module that the back end is about to get.
pub fn retries(module: &mut Module, target: &Target) -> Result<Retries> {
    Retries::new(&needed(target), module)
}

/// Checks the names in `skip-workarounds`.
pub fn check_names(names: &[String]) -> Result<()> {
    let known = || ALL.iter().map(|it| it.name).chain(["all"]);
    for name in names {
        if !known().any(|it| it == name) {
            let hint = suggestion(name, known());
            return Err(
                format!("skip-workarounds has '{name}', which is no workaround.{hint}").into(),
            );
        }
    }
    Ok(())
}
