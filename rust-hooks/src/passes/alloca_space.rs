//! Moves stack slots to the scratch address space, with a cast back for their users.

use crate::llvm::{
    Builder, Instruction, Module, Value,
    address_space::{FLAT, SCRATCH},
};

pub fn run(module: &Module) {
    let is_misplaced = |value: Value| value.address_space() != Some(SCRATCH);
    let scratch = module.pointer_type(SCRATCH);
    for instruction in module.instructions() {
        if instruction.allocated_type().is_some() && is_misplaced(*instruction) {
            move_slot(module, instruction);
        }
    }
    // The stack pointer is in the same space.
    for function in module.functions() {
        let Some(name) = function.intrinsic_name() else {
            continue;
        };
        for call in function.calls() {
            let builder = Builder::before(call);
            if name == "llvm.stacksave" && is_misplaced(*call) {
                let saved = builder.call(module.intrinsic(&name, &[scratch]), &[]);
                call.replace_with(
                    builder.cast_to_space(*saved, call.address_space().unwrap_or(FLAT)),
                );
            } else if name == "llvm.stackrestore" && is_misplaced(call.operand(0)) {
                let saved = builder.cast_to_space(call.operand(0), SCRATCH);
                builder.call(module.intrinsic(&name, &[scratch]), &[saved]);
                call.erase();
            }
        }
    }
}

fn move_slot<'m>(module: &'m Module, old: Instruction<'m>) {
    let (Some(ty), Some(alignment), Some(space)) =
        (old.allocated_type(), old.alignment(), old.address_space())
    else {
        return;
    };
    let builder = Builder::before(old);
    let slot = builder.alloca(ty, old.operand(0), alignment);
    // Lifetime markers must name the slot itself.
    for user in old.users().filter_map(Value::as_instruction) {
        if user.is_lifetime_marker()
            && let Some(name) = user.intrinsic_name()
        {
            Builder::before(user).call(module.intrinsic(&name, &[slot.ty()]), &[slot]);
            user.erase();
        }
    }
    let flat = builder.cast_to_space(slot, FLAT);
    old.replace_with(builder.cast_to_space(flat, space));
}
