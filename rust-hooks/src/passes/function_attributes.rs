//! Gives kernels the attributes of `function-attributes`, unless they state their own.

use crate::{
    llvm::{Module, is_builtin_attribute},
    support::Result,
};

pub fn check(settings: &[String]) -> Result<()> {
    for setting in settings {
        let fault = match setting.split_once('=') {
            Some((key, _)) if is_builtin_attribute(key) => {
                "LLVM would ignore that one as a string. State it in the IR"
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
