//! Converts what producers on LLVM's main branch write in a form that this LLVM reads but refuses.

use crate::llvm::{Builder, Function, Module, Op::*};

const MAKE_BUFFER: &str = "llvm.amdgcn.make.buffer.rsrc";
/// Its parameter for the buffer's extent.
const EXTENT: usize = 2;

pub fn run(module: &Module) {
    for function in module.declarations().filter(|&it| has_other_extent(it)) {
        convert_extent(function);
    }
}

/// The extent has 64 bits here, and may have any number there.
fn has_other_extent(function: Function) -> bool {
    if function.intrinsic_name().as_deref() != Some(MAKE_BUFFER) {
        return false;
    }
    let types: Vec<_> = function.parameters().map(|it| it.ty()).collect();
    let [base, stride, extent, flags] = types[..] else {
        return false;
    };
    let pointers = [function.value_type().result(), base];
    pointers.iter().all(|it| it.address_space().is_some())
        && [stride, flags].map(|it| it.integer_bits()) == [Some(16), Some(32)]
        && extent.integer_bits().is_some_and(|bits| bits < 64)
}

fn convert_extent(newer: Function) {
    // It may have the name that ours is about to get.
    newer.set_name(&format!("{MAKE_BUFFER}.newer"));
    for call in newer.calls().collect::<Vec<_>>() {
        if call.call_signature().1 != newer.value_type() {
            continue;
        }
        let (builder, mut arguments) = (Builder::before(call), Vec::from_iter(call.arguments()));
        let wide = arguments[EXTENT].ty().with_integer_bits(64);
        arguments[EXTENT] = builder.cast(LLVMZExt, arguments[EXTENT], wide);
        let overloads = [call.ty(), arguments[0].ty()];
        call.replace_with(*builder.intrinsic(MAKE_BUFFER, &overloads, &arguments));
    }
    if !newer.is_used() {
        newer.erase();
    }
}
