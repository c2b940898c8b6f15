//! Gives kernels the attributes of `function-attributes`, unless they state their own.

use crate::{
    llvm::{Module, is_builtin_attribute},
    support::Result,
};

/// LLVM reads any other value of these as false, and ignores a range that runs backwards.
const FLAGS: [&str; 4] = [
    "amdgpu-ieee",
    "amdgpu-dx10-clamp",
    "amdgpu-unsafe-fp-atomics",
    "uniform-work-group-size",
];
const RANGES: [&str; 2] = ["amdgpu-waves-per-eu", "amdgpu-flat-work-group-size"];

fn is_backwards(range: &str) -> bool {
    let bounds: Vec<u32> = range.split(',').flat_map(|it| it.trim().parse()).collect();
    // A maximum of 0 is Triton's way to state none.
    matches!(bounds[..], [least, most] if least > most && most > 0)
}

pub fn check(settings: &[String]) -> Result<()> {
    for setting in settings {
        let fault = match setting.split_once('=') {
            Some((key, _)) if is_builtin_attribute(key) => {
                "LLVM would ignore that one as a string. State it in the IR"
            }
            Some(_) if setting.starts_with(['"', '\'']) => "its key must have no quotes",
            Some((key, value)) if FLAGS.contains(&key) && !matches!(value, "true" | "false") => {
                "LLVM takes only true or false for that one"
            }
            Some((key, value)) if RANGES.contains(&key) && is_backwards(value) => {
                "its minimum must come first"
            }
            Some((key, _)) if !key.is_empty() && !key.contains([',', ' ']) => continue,
            _ => "each must be KEY=VALUE, or KEY= for no value",
        };
        return Err(format!("function-attributes has '{setting}', but {fault}").into());
    }
    Ok(())
}

pub fn run(module: &Module, settings: &[String]) {
    for kernel in module.kernels() {
        // Backwards, so that the last setting of a key wins.
        for (key, value) in settings.iter().rev().filter_map(|it| it.split_once('=')) {
            if !kernel.states_attribute(key) {
                kernel.set_attribute(key, value);
            }
        }
    }
}
