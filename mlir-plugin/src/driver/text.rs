//! The steps for LLVM IR and assembly text, which need no MLIR.

use super::run::{Outcomes, Progress, Step, run};
use crate::compile::Outcome;
use mlir_hsaco_core::{
    Compiler, Diagnostic, Input,
    internal::{CORES, run_on_free_cores, wait_for_threads},
};

/// Compiles `input`, which is the file `name` with these contents, for each chip.
pub fn compile_text(
    compiler: &Compiler,
    input: &Input,
    (name, contents): (&str, &[u8]),
    progress: Progress,
) -> Outcomes<Diagnostic> {
    let own_options = input.own_options(compiler.options());
    let configurations = compiler.configure_each(&own_options);
    let mut steps = Vec::new();
    if let Ok(first) = &configurations[0] {
        steps.push(Step::Report(first.warnings().to_vec()));
    }
    for configuration in &configurations {
        steps.push(match configuration {
            Ok(configuration) => Step::Compile(Box::new(move || {
                match compiler.compile(configuration, input) {
                    Ok(object) => Outcome {
                        diagnostics: object.warnings().to_vec(),
                        object: Some(object),
                    },
                    Err(error) => Outcome::failure(error.diagnostics().to_vec()),
                }
            })),
            Err(error) => {
                let mut errors = error.diagnostics().to_vec();
                // An error that quotes the chip of the text's own directive belongs there.
                if let Some(chip) = own_options.chip()
                    && errors[0].message().contains(&chip)
                {
                    let text = String::from_utf8_lossy(contents);
                    let index = text.lines().position(|line| line.contains(&chip));
                    let line = index.unwrap_or_default() as u32 + 1;
                    errors[0] = errors[0].clone().at_file(name, Some((line, 1)));
                }
                Step::Report(errors)
            }
        });
    }
    let threads = |count, task: &(dyn Fn(usize) + Sync)| {
        if count == 1 {
            return task(0);
        }
        let run_all = || run_on_free_cores(count, *CORES, task);
        wait_for_threads(|| compiler.interrupt().during(run_all))
    };
    run(steps, &threads, progress)
}
