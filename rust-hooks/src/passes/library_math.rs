//! Sends math intrinsics to the device library, where the back end has no code for them or only an
//! approximation.

use crate::llvm::{BinaryOp, Builder, FastMath, Function, Instruction, Machine, Module, Op, Value};

/// The intrinsics that ocml has a function of the same name for.
const FUNCTIONS: [&str; 17] = [
    "sin", "cos", "tan", "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh", "pow", "exp",
    "exp2", "exp10", "log", "log2", "log10",
];

/// The back end's sine and cosine are far off for large arguments, and its power is NaN for a
/// negative base.
const APPROXIMATE: [&str; 3] = ["sin", "cos", "pow"];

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
    let may_approximate = call.fast_math() & FastMath::APPROXIMATE != 0;
    let lowers = |name: &str| {
        (may_approximate || !APPROXIMATE.contains(&name))
            && machine.lowers_math(name, scalar, call.function())
    };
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

/// Where a device library has one of those intrinsics, as in `native_sin`, it means the approximation.
pub fn keep_approximations(function: Function) {
    for call in function.instructions() {
        let name = call.intrinsic_name().unwrap_or_default();
        if APPROXIMATE.contains(&name.trim_start_matches("llvm.")) {
            call.set_fast_math(call.fast_math() | FastMath::APPROXIMATE);
        }
    }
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
    for call in intrinsics.flat_map(|intrinsic| intrinsic.calls()) {
        if call.calls_intrinsic("llvm.pow") && call.operand(1).as_float() == Some(2.0) {
            let square =
                Builder::before(call).binary(BinaryOp::Multiply, call.operand(0), call.operand(0));
            call.replace_with(square);
            continue;
        }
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
