//! Puts the float options on the front end's instructions. Library code gets none of them: its
//! algorithms depend on exact rounding, and it has constants to pick its own fast paths.

use crate::{
    config::{FpContract, Options},
    llvm::{BinaryOp, Builder, FastMath, Instruction, Module, Op, Value},
};

pub fn run(module: &Module, options: &Options) {
    let added = added_flags(options);
    let must_unfuse = options.fp_contract() == FpContract::Off;
    let removed = if must_unfuse { FastMath::CONTRACT } else { 0 };
    for function in module.definitions() {
        // `rocdl.unsafe_fp_atomics` becomes this attribute, which only LLVM's parsers act on.
        let is_marked = function.attribute("amdgpu-unsafe-fp-atomics").as_deref() == Some("true");
        if is_marked || options.unsafe_fp_atomics() {
            function.instructions().for_each(relax_atomic);
        }
    }
    let relax_sqrt = !options.correct_sqrt();
    if added | removed == 0 && !relax_sqrt {
        return;
    }
    for instruction in module.instructions() {
        instruction.set_fast_math((instruction.fast_math() | added) & !removed);
        if relax_sqrt {
            relax_square_root(module, instruction);
        }
        if must_unfuse && instruction.calls_intrinsic("llvm.fmuladd") {
            unfuse(instruction);
        }
    }
}

fn added_flags(options: &Options) -> u32 {
    let mut added = 0;
    for (is_on, flags) in [
        (options.unsafe_math(), FastMath::UNSAFE),
        (options.finite_only(), FastMath::FINITE),
        (options.no_signed_zeros(), FastMath::NO_SIGNED_ZEROS),
        (
            options.fp_contract() == FpContract::Fast,
            FastMath::CONTRACT,
        ),
    ] {
        if is_on {
            added |= flags;
        }
    }
    added
}

/// Allows an f32 square root the 3 ulp that OpenCL does.
pub fn relax_square_root<'m>(module: &'m Module, instruction: Instruction<'m>) {
    let f32 = module.f32_type();
    if instruction.ty().scalar() == f32 && instruction.calls_intrinsic("llvm.sqrt") {
        instruction.set_metadata("fpmath", &[f32.float(3.0)]);
    }
}

/// Allows a float atomic to be the hardware's instruction.
fn relax_atomic(instruction: Instruction) {
    if instruction.is_a(Op::LLVMAtomicRMW) && instruction.ty().scalar().is_float() {
        instruction.set_metadata("amdgpu.no.fine.grained.memory", &[]);
        instruction.set_metadata("amdgpu.no.remote.memory", &[]);
        instruction.set_metadata("amdgpu.ignore.denormal.mode", &[]);
    }
}

fn unfuse(call: Instruction) {
    let builder = Builder::before(call);
    let product = builder.binary(BinaryOp::Multiply, call.operand(0), call.operand(1));
    let sum = builder.binary(BinaryOp::Add, product, call.operand(2));
    for step in [product, sum].into_iter().filter_map(Value::as_instruction) {
        step.set_fast_math(call.fast_math());
    }
    call.replace_with(sum);
}
