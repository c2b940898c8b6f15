//! Keeps the sizes and offsets of a module that states another data layout than AMDGPU's.
//!
//! The back end takes only its own layout. So wherever the two disagree on a type in memory, the
//! stated bytes are written into the IR, which then means the same in either.

mod layouts;

use crate::{
    llvm::{
        Builder, DataLayout, Function, Instruction, Module, Op, Position, Type, Value, Variable,
        address_space::{CONSTANT, LDS},
    },
    support::{Diagnostic, Error, Result},
};
use layouts::Layouts;

/// Returns whether the module states another layout. It still does afterwards.
pub fn run(module: &mut Module, ours: &DataLayout) -> Result<bool> {
    let Some(stated) = DataLayout::of(module).filter(|stated| stated != ours) else {
        return Ok(false);
    };
    if stated.is_big_endian() {
        return Err(
            "the data layout is big-endian, and AMDGPU is not. Write the IR for AMDGPU".into(),
        );
    }
    let layouts = Layouts::new(module, stated, ours);
    // First, while an instruction's position is still that of the input.
    check(&layouts)?;
    for variable in module.variables() {
        rewrite_variable(&layouts, variable)?;
    }
    for alias in module.aliases() {
        let aliasee = folded(&layouts, alias.operand(0)).map_err(|ty| refusal(ty).at(alias))?;
        alias.set_aliasee(aliasee);
    }
    for instruction in module.instructions() {
        rewrite_instruction(&layouts, instruction);
    }
    for function in module.functions() {
        rewrite_pointees(&layouts, function);
    }
    for kernel in module.kernels() {
        rewrite_arguments(&layouts, kernel);
    }
    drop(layouts);
    module.sweep();
    Ok(true)
}

fn refusal(ty: Type) -> Diagnostic {
    Diagnostic::error(format!(
        "AMDGPU cannot keep {} in the bytes that the data layout gives it. Write the IR for \
         AMDGPU's layout",
        ty.short_name()
    ))
}

fn check(layouts: &Layouts) -> Result<()> {
    for kernel in layouts.module.kernels() {
        if let Some(ty) = kernel
            .parameters()
            .find_map(|it| layouts.misfit_in(it.ty()))
        {
            return Err(refusal(ty).at(kernel).into());
        }
    }
    for instruction in layouts.module.instructions() {
        if let Some(ty) = misfit_at(layouts, instruction) {
            return Err(refusal(ty).at_input(instruction).into());
        }
    }
    Ok(())
}

fn misfit_at<'m>(layouts: &Layouts<'_, 'm>, instruction: Instruction<'m>) -> Option<Type<'m>> {
    for constant in instruction.operands().filter(|it| it.is_constant()) {
        if let Err(ty) = folded(layouts, constant) {
            return Some(ty);
        }
    }
    instruction.address_index()?;
    let ty = instruction
        .accessed()
        .map_or_else(|| instruction.operand(1).ty(), |it| it.1);
    if layouts.must_split(ty) && !instruction.is_plain_access() {
        return Some(ty);
    }
    layouts.misfit_in(ty)
}

/// The constant with its addresses in bytes, or else a type that one of them still steps through.
fn folded<'m>(layouts: &Layouts<'_, 'm>, constant: Value<'m>) -> Result<Value<'m>, Type<'m>> {
    let stepped_type = |constant: Value<'m>| {
        let parts = constant.nested_constants().into_iter().chain([constant]);
        parts
            .filter_map(Value::indexed_type)
            .find(|&ty| layouts.disagree_on(ty))
    };
    if constant.as_global().is_some() || stepped_type(constant).is_none() {
        return Ok(constant);
    }
    let folded = constant.folded();
    stepped_type(folded).map_or(Ok(folded), Err)
}

fn rewrite_variable<'m>(layouts: &Layouts<'_, 'm>, variable: Variable<'m>) -> Result<()> {
    let Some(value) = variable.initializer() else {
        return Ok(());
    };
    let refuse = |ty| Error::from(refusal(ty).at(variable));
    let ty = value.ty();
    // The stated one may be greater, and the code may rely on it.
    let alignment = variable.alignment();
    if layouts.disagree_on(ty) || u64::from(alignment) > layouts.ours.alignment_of(ty) {
        variable.set_alignment(alignment);
    }
    let value = folded(layouts, value).map_err(refuse)?;
    variable.replace_initializer(layouts.constant(value).ok_or_else(|| refuse(ty))?);
    Ok(())
}

fn rewrite_instruction<'m>(layouts: &Layouts<'_, 'm>, instruction: Instruction<'m>) {
    for (index, operand) in instruction.operands().enumerate() {
        if operand.is_constant()
            && let Ok(folded) = folded(layouts, operand)
            && folded != operand
        {
            instruction.set_operand(index, folded);
        }
    }
    let disagree_on = |ty: &Type<'m>| layouts.disagree_on(*ty);
    if instruction.indexed_type().as_ref().is_some_and(disagree_on) {
        instruction.count_in_bytes();
    } else if let Some(ty) = instruction.allocated_type().filter(disagree_on) {
        instruction.set_allocated_type(layouts.as_bytes(ty));
    } else if let Some((address, ty)) = instruction.accessed()
        && layouts.must_split(ty)
    {
        let builder = Builder::before(instruction);
        let place = (address, instruction.alignment().unwrap_or(1));
        if instruction.is_a(Op::LLVMLoad) {
            instruction.replace_uses_with(layouts.load(&builder, ty, place));
        } else {
            layouts.store(&builder, instruction.operand(0), place);
        }
        instruction.erase();
    } else if instruction.is_call() {
        for index in 0..instruction.arguments().count() {
            if let Some((ty, given)) = instruction.by_value_argument(index)
                && let Some((bytes, alignment)) = pointee(layouts, ty, given)
            {
                instruction.pass_by_value(index, bytes, alignment);
            }
        }
    }
}

/// The type and the alignment for a `byval` or `byref` of `ty`, if those have to be written out.
fn pointee<'m>(
    layouts: &Layouts<'_, 'm>,
    ty: Type<'m>,
    given: Option<u64>,
) -> Option<(Type<'m>, u32)> {
    if !ty.is_sized() {
        return None;
    }
    let alignment = layouts.alignment_of(ty, given);
    let is_same = u64::from(alignment) == given.unwrap_or(layouts.ours.alignment_of(ty));
    (layouts.disagree_on(ty) || !is_same).then(|| (layouts.as_bytes(ty), alignment))
}

fn rewrite_pointees<'m>(layouts: &Layouts<'_, 'm>, function: Function<'m>) {
    for position in (0..function.parameters().count()).map(Position::Parameter) {
        let given = function.stated_alignment(position);
        for name in ["byval", "byref"] {
            if let Some(ty) = function.pointee_type(position, name)
                && let Some((bytes, alignment)) = pointee(layouts, ty, given)
            {
                function.set_pointee(position, name, bytes, alignment);
            }
        }
    }
}

/// Passes each argument that would move or change as a reference to its stated bytes.
fn rewrite_arguments<'m>(layouts: &Layouts<'_, 'm>, old: Function<'m>) {
    let (moving, Some(entry)) = (moving_arguments(layouts, old), old.instructions().next()) else {
        return;
    };
    if moving.is_empty() {
        return;
    }
    let parameters: Vec<_> = old.parameters().collect();
    let mut types: Vec<_> = parameters.iter().map(|it| it.ty()).collect();
    for &index in &moving {
        types[index] = layouts.module.pointer_type(CONSTANT);
    }
    let (kernel, builder) = (old.retype(&types), Builder::before(entry));
    for (index, (old, mut new)) in parameters.into_iter().zip(kernel.parameters()).enumerate() {
        if moving.contains(&index) {
            let (position, alignment) = (
                Position::Parameter(index),
                layouts.alignment_of(old.ty(), None),
            );
            kernel.remove_all(position);
            kernel.set_pointee(position, "byref", layouts.as_bytes(old.ty()), alignment);
            new = layouts.load(&builder, old.ty(), (new, alignment));
        }
        old.replace_uses_with(new);
    }
}

fn moving_arguments<'m>(layouts: &Layouts<'_, 'm>, kernel: Function<'m>) -> Vec<usize> {
    let (mut moving, mut end) = (Vec::new(), 0u64);
    for (index, parameter) in kernel.parameters().enumerate() {
        let position = Position::Parameter(index);
        let pointee = kernel
            .pointee_type(position, "byval")
            .or(kernel.pointee_type(position, "byref"));
        let ty = pointee.unwrap_or(parameter.ty());
        if !ty.is_sized() {
            continue;
        }
        // A launch gives a size for a pointer to LDS, in AMDGPU's own form.
        let layout = if ty.address_space() == Some(LDS) {
            layouts.ours
        } else {
            &layouts.stated
        };
        let given = pointee.and(kernel.stated_alignment(position));
        let start = end.next_multiple_of(given.unwrap_or(layout.alignment_of(ty)));
        let our_start = end.next_multiple_of(given.unwrap_or(layouts.ours.alignment_of(ty)));
        if ty.address_space() != Some(LDS) && (start != our_start || layouts.disagree_on(ty)) {
            moving.push(index);
        }
        end = start + layout.size_of(ty);
    }
    moving
}
