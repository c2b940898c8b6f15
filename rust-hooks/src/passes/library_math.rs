//! Sends the math intrinsics that the back end cannot lower to the device library.

use crate::llvm::{Builder, Instruction, Machine, Module, Op, Value};

/// The intrinsics that ocml has a function of the same name for.
const FUNCTIONS: [&str; 17] = [
    "sin", "cos", "tan", "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh", "pow", "exp",
    "exp2", "exp10", "log", "log2", "log10",
];

/// How one result of an intrinsic is computed.
#[derive(Clone, Copy)]
enum Part {
    Call(&'static str),
    /// The fraction that `modf` returns.
    Fraction,
}

/// The library's way to each result of the call, if the back end has none.
fn replacement(call: Instruction, machine: &Machine) -> Option<Vec<Part>> {
    let name = call.intrinsic_name()?;
    let name = name.strip_prefix("llvm.")?;
    let scalar = call.arguments().next()?.ty().scalar();
    if !matches!(scalar.float_name()?, "f16" | "bf16" | "f32" | "f64") {
        return None;
    }
    // A library function of the module's own may be written with this very intrinsic.
    let caller = call.function().name();
    if caller.starts_with(&format!("__ocml_{name}_")) {
        return None;
    }
    let lowers = |name: &str| machine.lowers_math(name, scalar, call.function());
    Some(match name {
        "sincos" if !lowers("sin") => vec![Part::Call("sin"), Part::Call("cos")],
        "sincospi" => vec![Part::Call("sinpi"), Part::Call("cospi")],
        "modf" => vec![Part::Fraction, Part::Call("trunc")],
        // The back end multiplies out a constant power.
        "powi" if call.operand(1).as_integer().is_none() => vec![Part::Call("pown")],
        _ => {
            let name = FUNCTIONS.into_iter().find(|&known| known == name)?;
            if lowers(name) {
                return None;
            }
            vec![Part::Call(name)]
        }
    })
}

pub fn applies_to(call: Instruction, machine: &Machine) -> bool {
    replacement(call, machine).is_some()
}

/// Returns whether it changed anything.
pub fn run(module: &Module, machine: &Machine) -> bool {
    let intrinsics = module
        .functions()
        .filter(|function| function.is_intrinsic() && !function.is_target_intrinsic());
    let mut changed = false;
    for remainder in module.instructions().filter(|it| it.is_a(Op::LLVMFRem)) {
        widen_remainder(module, remainder);
    }
    for call in intrinsics.flat_map(|intrinsic| intrinsic.calls()) {
        widen_rounding(module, call);
        let Some(parts) = replacement(call, machine) else {
            continue;
        };
        let builder = Builder::before(call);
        let results: Vec<_> = parts
            .iter()
            .map(|&part| each_lane(module, &builder, call, part))
            .collect();
        if let [only] = results[..] {
            call.replace_with(only);
        } else {
            let mut record = call.ty().poison();
            for (field, result) in (0..).zip(results) {
                record = builder.with_field(record, field, result);
            }
            call.replace_with(record);
        }
        changed = true;
    }
    changed
}

fn is_bf16(value: Value) -> bool {
    value.ty().scalar().float_name() == Some("bf16")
}

/// A bf16 scalar or vector as f32.
fn widen<'m>(module: &'m Module, builder: &Builder<'m>, value: Value<'m>) -> Value<'m> {
    let wide = match value.ty().lanes() {
        Some(lanes) => module.f32_type().vector(lanes),
        None => module.f32_type(),
    };
    builder.cast(Op::LLVMFPExt, value, wide)
}

/// The back end has no bf16 remainder. A remainder is exact, so f32's is the same.
fn widen_remainder<'m>(module: &'m Module, remainder: Instruction<'m>) {
    if is_bf16(*remainder) {
        let builder = Builder::before(remainder);
        let [left, right] = [0, 1].map(|index| widen(module, &builder, remainder.operand(index)));
        let wide = builder.float_remainder(left, right);
        remainder.replace_with(builder.cast(Op::LLVMFPTrunc, wide, remainder.ty()));
    }
}

/// The back end rounds every float type to an integer but bf16, which f32 holds exactly.
fn widen_rounding<'m>(module: &'m Module, call: Instruction<'m>) {
    const ROUNDINGS: [&str; 4] = ["llvm.lround", "llvm.llround", "llvm.lrint", "llvm.llrint"];
    if call.arguments().next().is_some_and(is_bf16)
        && let Some(name) = call.intrinsic_name()
        && ROUNDINGS.contains(&name.as_str())
    {
        let wide = widen(module, &Builder::before(call), call.operand(0));
        call.set_operand_of_any_type(0, wide);
        call.set_callee(module.intrinsic(&name, &[call.ty(), wide.ty()]));
    }
}

fn each_lane<'m>(
    module: &'m Module,
    builder: &Builder<'m>,
    call: Instruction<'m>,
    part: Part,
) -> Value<'m> {
    let ty = call.operand(0).ty();
    let compute = |lane| {
        let arguments = call
            .arguments()
            .map(|argument| builder.lane(argument, lane));
        scalar(module, builder, call, part, arguments.collect())
    };
    let Some(lanes) = ty.lanes() else {
        return compute(0);
    };
    let mut vector = ty.poison();
    for lane in 0..lanes {
        vector = builder.with_lane(vector, lane, compute(lane));
    }
    vector
}

fn scalar<'m>(
    module: &'m Module,
    builder: &Builder<'m>,
    call: Instruction<'m>,
    part: Part,
    arguments: Vec<Value<'m>>,
) -> Value<'m> {
    let given = arguments[0].ty();
    // The library has no bf16.
    let ty = if given.float_name() == Some("bf16") {
        module.f32_type()
    } else {
        given
    };
    let i32 = module.integer_type(32);
    let mut arguments: Vec<_> = arguments
        .into_iter()
        .map(|argument| match argument.ty() {
            float if float.is_float() => builder.cast(Op::LLVMFPExt, argument, ty),
            wide if wide.size() > 4 => builder.cast(Op::LLVMTrunc, argument, i32),
            _ => builder.cast(Op::LLVMSExt, argument, i32),
        })
        .collect();
    let name = match part {
        Part::Call(name) => name,
        Part::Fraction => {
            let entry = Builder::before(call.function().instructions().next().unwrap_or(call));
            let whole = entry.alloca(ty, i32.integer(1), ty.alignment());
            arguments.push(whole);
            "modf"
        }
    };
    let name = format!("__ocml_{name}_{}", ty.float_name().unwrap_or_default());
    let types: Vec<_> = arguments.iter().map(|argument| argument.ty()).collect();
    let function = module.declare_function(&name, ty, &types);
    let result = builder.call_as(function, ty, &arguments);
    builder.cast(Op::LLVMFPTrunc, *result, given)
}
