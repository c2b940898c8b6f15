//! Makes kernels' pointer arguments global, and has aggregates read in place from the kernarg
//! segment. The arguments' offsets and sizes stay as they were.

use crate::{
    analysis::readers,
    llvm::{
        Builder, Function, Instruction, Module, Op, Position, Type, Value,
        address_space::{CONSTANT, FLAT, GLOBAL},
    },
};

/// What a parameter that is passed by reference cannot have.
const BY_VALUE_ATTRIBUTES: [&str; 6] = [
    "byval",
    "inreg",
    "nofpclass",
    "writeonly",
    "writable",
    "initializes",
];

#[derive(Clone, Copy, PartialEq)]
enum Change<'m> {
    None,
    /// A host can pass no pointer to LDS or scratch.
    ToGlobal,
    Aggregate,
    /// The kernel owns a copy of this type, which it may write to.
    ByValue(Type<'m>),
}

pub fn run(module: &mut Module) {
    for kernel in module.kernels() {
        rewrite(module, kernel);
    }
    module.sweep();
}

fn change_of<'m>(kernel: Function<'m>, index: usize, ty: Type<'m>) -> Change<'m> {
    let position = Position::Parameter(index);
    match kernel.pointee_type(position, "byval") {
        Some(pointee) if pointee.is_sized() && ty.address_space().is_some() => {
            Change::ByValue(pointee)
        }
        _ if ty.address_space() == Some(FLAT) && !kernel.has(position, "byref") => Change::ToGlobal,
        // Scalar loads need whole words. The back end reads those for a value, but not for a reference.
        _ if ty.is_aggregate() && ty.alignment() < 4 && !has_array(ty) => Change::None,
        _ if ty.is_aggregate() && ty.size() > 0 => Change::Aggregate,
        _ => Change::None,
    }
}

fn has_array(ty: Type) -> bool {
    ty.array_element().is_some() || ty.fields().into_iter().any(has_array)
}

fn rewrite<'m>(module: &'m Module, old: Function<'m>) {
    let plan: Vec<_> = old
        .parameters()
        .enumerate()
        .map(|(index, parameter)| (parameter, change_of(old, index, parameter.ty())))
        .collect();
    let Some(entry) = old.instructions().next() else {
        return;
    };
    if plan.iter().all(|(_, change)| *change == Change::None) {
        return;
    }
    let types: Vec<_> = plan
        .iter()
        .map(|(parameter, change)| match change {
            Change::None => parameter.ty(),
            Change::ToGlobal => module.pointer_type(GLOBAL),
            Change::Aggregate | Change::ByValue(_) => module.pointer_type(CONSTANT),
        })
        .collect();
    let kernel = old.retype(&types);
    let builder = Builder::before(entry);
    let (mut aggregates, mut aggregate_loads) = (Vec::new(), Vec::new());
    for (index, ((old, change), new)) in plan.into_iter().zip(kernel.parameters()).enumerate() {
        match change {
            Change::None => old.replace_uses_with(new),
            Change::ToGlobal => old.replace_uses_with(builder.cast_to_space(new, FLAT)),
            Change::Aggregate => {
                aggregates.push((old, new, pass_by_reference(kernel, index, old.ty())));
            }
            Change::ByValue(ty) => {
                let alignment = pass_by_reference(kernel, index, ty);
                aggregate_loads.extend(replace_copy(module, &builder, old, (new, alignment), ty));
            }
        }
    }
    let mut whole_loads = Vec::new();
    for (old, address, alignment) in aggregates {
        let whole = builder.load(old.ty(), address, alignment);
        old.replace_uses_with(whole);
        whole_loads.extend(whole.as_instruction());
    }
    for load in whole_loads.into_iter().chain(aggregate_loads) {
        read_in_place(load);
    }
}

/// Where the first `count` arguments end. None of them is `byval` any more.
fn end_of_arguments(kernel: Function, count: usize) -> u64 {
    let mut end = 0u64;
    for (index, parameter) in kernel.parameters().take(count).enumerate() {
        let position = Position::Parameter(index);
        let pointee = kernel.pointee_type(position, "byref");
        let ty = pointee.unwrap_or(parameter.ty());
        let given = pointee.and(kernel.stated_alignment(position));
        end = end.next_multiple_of(given.unwrap_or(ty.alignment().into())) + ty.size();
    }
    end
}

/// Returns the parameter's alignment.
fn pass_by_reference<'m>(kernel: Function<'m>, index: usize, ty: Type<'m>) -> u32 {
    let position = Position::Parameter(index);
    let stated = kernel.stated_alignment(position);
    let mut alignment = stated.map_or(ty.alignment(), |bytes| bytes as u32);
    // Scalar loads need this much. It moves nothing, if the argument starts at a word anyway.
    if end_of_arguments(kernel, index).next_multiple_of(alignment.into()) % 4 == 0 {
        alignment = alignment.max(4);
    }
    for attribute in BY_VALUE_ATTRIBUTES {
        kernel.remove(position, attribute);
    }
    kernel.set_pointee(position, "byref", ty, alignment);
    alignment
}

/// Replaces a `byval` parameter by the argument itself if it is only read, and else by a copy.
/// Returns the loads of aggregates that now read the argument.
fn replace_copy<'m>(
    module: &'m Module,
    builder: &Builder<'m>,
    old: Value<'m>,
    (argument, alignment): (Value<'m>, u32),
    ty: Type<'m>,
) -> Vec<Instruction<'m>> {
    let space = old.address_space().unwrap_or(FLAT);
    if space == FLAT
        && let Some(mut readers) = readers(old, None)
    {
        for reader in &readers {
            reader.limit_alignment(alignment);
        }
        old.replace_uses_with(builder.cast_to_space(argument, FLAT));
        readers.retain(|reader| reader.is_a(Op::LLVMLoad) && reader.ty().is_aggregate());
        return readers;
    }
    // The optimiser may still find that nothing writes to the copy.
    let copy = builder.alloca(ty, module.integer_type(32).integer(1), alignment);
    builder.copy((copy, alignment), (argument, alignment), ty.size());
    old.replace_uses_with(builder.cast_to_space(copy, space));
    Vec::new()
}

/// Splits a load of an aggregate into loads of the fields that are used, and turns stores of it
/// into `memcpy`s, the form in which the optimiser sees that a copy is not needed.
fn read_in_place(whole: Instruction) {
    let mut pending = vec![whole];
    while let Some(load) = pending.pop() {
        let (address, alignment) = (load.operand(0), load.alignment().unwrap_or(1));
        for user in load.users().filter_map(Value::as_instruction) {
            let builder = Builder::before(user);
            if user.is_a(Op::LLVMExtractValue) {
                let field = builder.field_address(user, address);
                let offset = field.strip_constant_offset().1 - address.strip_constant_offset().1;
                let alignment = 1 << (offset | i64::from(alignment)).trailing_zeros();
                let part = builder.load(user.ty(), field, alignment);
                user.replace_with(part);
                if part.ty().is_aggregate() {
                    pending.extend(part.as_instruction());
                }
            } else if user.is_a(Op::LLVMStore) && user.is_plain_access() {
                let to = (user.operand(1), user.alignment().unwrap_or(1));
                builder.copy(to, (address, alignment), load.ty().size());
                user.erase();
            }
        }
        if load.users().next().is_none() {
            load.erase();
        }
    }
}
