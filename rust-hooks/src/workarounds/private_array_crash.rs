//! As LLVM moves a private array to registers, it deletes each load from it. It crashes if it has
//! kept one as the index into such an array, or as the value of the whole array.

use super::tools::*;

pub const WORKAROUND: Workaround = Workaround {
    name: "private-array-crash",
    reports: &[188662, 188921, 215686],
    versions: &[22, 23],
    chips: ALL_CHIPS,
    remedy: Remedy::Instructions {
        stages: &[Stage::Optimizer, Stage::BackEnd],
        kinds: &["alloca"],
        rewrite: freeze_loads,
    },
};

fn freeze_loads<'m>(array: Instruction<'m>, _: &Context<'m>) {
    if !is_array(*array) {
        return;
    }
    for load in users_of(*array, is_address)
        .into_iter()
        .filter(|it| it.is_a(LLVMLoad))
    {
        let is_kept = |user: Instruction<'m>| match user.op() {
            Some(LLVMGetElementPtr) => load.ty().is_integer() && is_array(base_of(*user)),
            Some(LLVMStore) => {
                let is_whole = Some(load.ty().size()) == array.allocated_bytes();
                is_whole && base_of(user.operand(1)) == *array
            }
            _ => false,
        };
        if users_of(*load, |it| is_resize(*it))
            .into_iter()
            .any(is_kept)
        {
            // The optimiser drops the freeze of a value that is known to be defined.
            load.remove_metadata("noundef");
            wrap_result(load, Builder::freeze);
        }
    }
}

fn is_array(value: Value) -> bool {
    as_op(value, LLVMAlloca).is_some_and(|slot| {
        let ty = slot.allocated_type().expect("it is an alloca");
        let has_elements = ty.lanes().is_some() || ty.array_element().is_some();
        has_elements || slot.operand(0).as_integer() != Some(1)
    })
}

fn base_of(address: Value<'_>) -> Value<'_> {
    strip(address, is_address)
}
