//! Sets functions' denormal and IEEE modes. A wave runs in its kernel's mode, and LLVM does not
//! inline between functions whose modes differ.

use super::float_flags::relax_square_root;
use crate::{
    config::{Options, Target},
    llvm::{Builder, Function, Module, version::DenormalModes},
    support::Diagnostic,
};

const IEEE_MODES: [&str; 2] = ["amdgpu-ieee", "amdgpu-dx10-clamp"];

/// Returns a warning if an option does nothing.
pub fn run(module: &Module, target: &Target, options: &Options) -> Option<Diagnostic> {
    let has_ieee_mode = target.facts.major < 12;
    for function in module.definitions() {
        function.adopt_denormal_strings();
        if options.daz() {
            let single = "preserve-sign,preserve-sign".into();
            function.set_denormal_modes(&DenormalModes {
                single,
                ..function.denormal_modes()
            });
        }
        if has_ieee_mode && !options.ieee_mode() {
            for mode in IEEE_MODES {
                function.set_attribute(mode, "false");
            }
        }
    }
    if has_ieee_mode || options.ieee_mode() {
        return None;
    }
    Some(Diagnostic::warning(format!(
        "ieee-mode=false does nothing on {}, which has no IEEE mode",
        target.chip
    )))
}

/// Gives library functions the modes of the kernels that they will run in.
pub fn adapt_library(module: &Module, is_library: impl Fn(&Function) -> bool, options: &Options) {
    let (library, mut own): (Vec<_>, Vec<_>) = module.definitions().partition(&is_library);
    if own.iter().any(|function| function.is_kernel()) {
        own.retain(|function| function.is_kernel());
    }
    let common = |mode: fn(DenormalModes) -> String| {
        let modes = own.iter().map(|function| mode(function.denormal_modes()));
        unanimous(modes).unwrap_or("dynamic,dynamic".into())
    };
    let modes = DenormalModes {
        single: common(|it| it.single),
        others: common(|it| it.others),
    };
    for function in &library {
        function.set_denormal_modes(&modes);
    }
    for name in IEEE_MODES {
        let common = unanimous(own.iter().map(|function| function.attribute(name))).flatten();
        for function in &library {
            match &common {
                Some(mode) => function.set_attribute(name, mode),
                None => function.remove_attribute(name),
            }
        }
    }
    // Older libraries' fast path takes the intrinsic to be the bare instruction.
    if !options.correct_sqrt()
        && let Some(square_root) = module.function("__ocml_sqrt_f32")
    {
        for instruction in square_root.instructions() {
            relax_square_root(module, instruction);
        }
    }
    if options.unsafe_math() || !options.correct_sqrt() {
        for wrapper in library {
            open_wrapper(module, wrapper, &is_library, options);
        }
    }
}

/// The intrinsic that a function only passes its parameters to, and returns the result of.
fn wrapped_intrinsic(wrapper: Function) -> Option<Function> {
    let body: Vec<_> = wrapper.instructions().take(3).collect();
    let [call, exit] = body[..] else {
        return None;
    };
    let callee = call.callee()?;
    let is_generic = callee.is_intrinsic() && !callee.is_target_intrinsic();
    let passes_through = call.arguments().eq(wrapper.parameters()) && exit.operands().eq([*call]);
    (is_generic && passes_through).then_some(callee)
}

/// Newer libraries leave some functions' accuracy to the intrinsic that is their whole body, and
/// inlining would lose the call's flags. This makes the front end's calls use the intrinsic.
fn open_wrapper<'m>(
    module: &'m Module,
    wrapper: Function<'m>,
    is_library: impl Fn(&Function) -> bool,
    options: &Options,
) {
    let Some(intrinsic) = wrapped_intrinsic(wrapper) else {
        return;
    };
    for call in wrapper.calls().filter(|call| !is_library(&call.function())) {
        let arguments: Vec<_> = call.arguments().collect();
        let direct = Builder::before(call).call(intrinsic, &arguments);
        direct.set_fast_math(call.fast_math());
        if !options.correct_sqrt() {
            relax_square_root(module, direct);
        }
        call.replace_with(*direct);
    }
}

fn unanimous<T: PartialEq>(mut values: impl Iterator<Item = T>) -> Option<T> {
    let first = values.next()?;
    values.all(|value| value == first).then_some(first)
}
