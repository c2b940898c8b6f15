//! `gpu-to-hsaco`, which attaches the code object to its module.

use crate::{
    compile::{Plan, SourceText, Task, name_arguments},
    embed,
    mlir::{GpuModule, Located, Rewriter},
};
use mlir_hsaco_core::{Compiler, Diagnostic, Result};

/// Returns the diagnostics about the module. An error is one in the options, which other modules
/// meet too.
pub fn run<'c>(
    compiler: &Compiler,
    rewriter: &Rewriter,
    module: GpuModule<'c>,
) -> Result<Vec<Located<'c>>> {
    let Some(mut plan) = Plan::new(compiler, module)? else {
        let message = "this module's targets are other vendors', so it is left as it is";
        return Ok(vec![
            module.location().diagnose(Diagnostic::warning(message)),
        ]);
    };
    embed::attribute::check_plan(&plan)?;
    let warnings = plan.warnings(compiler.options());
    if !warnings.is_empty() && is_first_with_its_targets(module) {
        for warning in module.location().diagnose_all(&warnings) {
            warning.emit();
        }
    }

    let options = compiler.options();
    let mut names = name_arguments(module.operation(), options, SourceText::of_pass(options));
    plan.argument_names = names.remove(&module.name()).unwrap_or_default();
    let outcome = Task::new(&plan, plan.first_configuration()).run(compiler);
    if let Some(object) = &outcome.object {
        let name = options.gpu_binary_annotation();
        embed::attribute::attach(rewriter, module, &name, object);
    }
    Ok(outcome.diagnostics)
}

fn is_first_with_its_targets(module: GpuModule) -> bool {
    module.first_with_same_targets().address == module.operation().address()
}
