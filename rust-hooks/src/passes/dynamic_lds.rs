//! Turns large LDS arrays into dynamic LDS.
//!
//! All dynamic arrays start at one address, so the promoted ones are packed into a single array,
//! and the kernel's own dynamic arrays move behind them.

use crate::{
    analysis::{LdsBuffer, LdsUse},
    llvm::{Builder, Function, Module, Value, Variable, address_space::LDS},
    support::Groups,
};
use std::{cmp::Reverse, collections::HashSet};

/// The arrays of some kernels that now lie in dynamic LDS.
pub struct Promotion {
    pub kernels: Vec<String>,
    pub buffers: Vec<LdsBuffer>,
    /// What each launch must add.
    pub bytes: u64,
}

fn size_of(variable: Variable) -> u64 {
    variable.value_type().size()
}

pub fn run(module: &mut Module, threshold: u64) -> Vec<Promotion> {
    // One of no size is dynamic already.
    let moves = |variable: Variable| {
        variable.address_space() == Some(LDS) && !(1..=threshold).contains(&size_of(variable))
    };
    module.expand_constant_users(moves);
    let lds = LdsUse::new(module);

    // Kernels share a layout if they share a function that addresses it.
    let mut groups = Groups::new();
    for kernel in module.kernels() {
        for function in lds.graph.reachable(kernel) {
            if lds.variables_in([function]).into_iter().any(moves) {
                groups.join(kernel, function);
            }
        }
    }
    let mut promotions = Vec::new();
    for functions in groups.into_lists() {
        let mut kernels = functions.iter().filter(|function| function.is_kernel());
        if kernels.any(|&kernel| relies_on_layout(kernel, &lds)) {
            continue;
        }
        let mut variables = lds.variables_in(functions.iter().copied());
        variables.retain(|&variable| moves(variable));
        promotions.extend(pack(module, variables, &functions));
    }
    for &variable in &lds.all {
        if moves(variable) && !variable.is_used() {
            variable.erase();
        }
    }
    module.sweep();
    promotions
}

/// Whether something else of the kernel's is placed where its static LDS ends: a runtime puts the
/// LDS of pointer arguments there, and code may ask for that address.
fn relies_on_layout<'m>(kernel: Function<'m>, lds: &LdsUse<'m>) -> bool {
    if kernel
        .parameters()
        .any(|it| it.address_space() == Some(LDS))
    {
        return true;
    }
    let functions = lds.graph.reachable(kernel).into_iter();
    functions
        .flat_map(Function::instructions)
        .any(|instruction| instruction.calls_intrinsic("llvm.amdgcn.groupstaticsize"))
}

/// Moves the uses in `functions` to one dynamic array, if any of the variables is static.
fn pack<'m>(
    module: &'m Module,
    mut variables: Vec<Variable<'m>>,
    functions: &[Function<'m>],
) -> Option<Promotion> {
    // The most aligned first leaves the least padding. The kernel's own arrays come last.
    variables.sort_by_key(|&variable| (size_of(variable) == 0, Reverse(variable.alignment())));
    if size_of(*variables.first()?) == 0 {
        return None;
    }
    let bytes = module.integer_type(8).array(0);
    let base = module.declare_variable("mlir_hsaco.dynamic_lds", bytes, LDS);
    let alignments = variables.iter().map(|variable| variable.alignment());
    base.set_alignment(alignments.fold(16, u32::max));

    let kernels = functions.iter().filter(|function| function.is_kernel());
    let mut promotion = Promotion {
        kernels: kernels.map(|kernel| kernel.name()).collect(),
        buffers: Vec::new(),
        bytes: 0,
    };
    let functions: HashSet<_> = functions.iter().copied().collect();
    for variable in variables {
        let size = size_of(variable);
        // The back end aligns static arrays for the widest access that they have room for.
        let alignment = u64::from(variable.alignment()).max(size.next_power_of_two().min(16));
        let offset = promotion.bytes.next_multiple_of(alignment);
        redirect(variable, base, offset as u32, &functions);
        promotion.bytes = offset + size;
        if size > 0 {
            promotion
                .buffers
                .push(LdsBuffer::of(variable, Some(offset)));
        }
    }
    Some(promotion)
}

fn redirect<'m>(
    variable: Variable<'m>,
    base: Variable<'m>,
    offset: u32,
    functions: &HashSet<Function<'m>>,
) {
    for user in variable.users().filter_map(Value::as_instruction) {
        if !functions.contains(&user.function()) {
            continue;
        }
        // This folds to a constant, so it inserts nothing.
        let address = Builder::before(user).offset(base.into(), offset);
        for (index, operand) in user.operands().enumerate() {
            if operand == variable.into() {
                user.set_operand(index, address);
            }
        }
    }
}
