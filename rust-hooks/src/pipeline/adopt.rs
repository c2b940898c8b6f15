//! What the target takes from the module, where the options leave it open.

use super::Configuration;
use crate::{
    analysis::{isa_text::operand_of, stated_code_object_version},
    config::Target,
    llvm::Module,
    passes::function_target::marked_wave_size,
    stages::VERSION_DIRECTIVE,
    support::{Diagnostic, Result},
};

/// The target, and a warning if one function's mark changes a kernel that has none.
pub fn adopt_target(
    module: &Module,
    configuration: &Configuration,
) -> (Target, Option<Diagnostic>) {
    let mut target = configuration.target.clone();
    let is_version_open = configuration.options.code_object_version().is_none();
    let is_for_version_4 = stated_code_object_version(module).is_some_and(|it| it <= 4);
    // IR for version 6 runs as version 5, which older runtimes can load.
    if is_version_open && is_for_version_4 && !target.is_generic() {
        target.code_object_version = 4;
    }
    let warning = adopt_wave_size(module, &mut target);
    (target, warning)
}

fn adopt_wave_size(module: &Module, target: &mut Target) -> Option<Diagnostic> {
    if target.chosen_wave_size.is_some() {
        return None;
    }
    let usual = target.wave_size();
    let mut functions = module.definitions();
    let (marked, size) = functions.find_map(|it| Some((it, marked_wave_size(it, target)?)))?;
    target.chosen_wave_size = Some(size);
    if size == usual {
        return None;
    }
    let mut kernels = module.kernels();
    let unmarked = kernels.find(|&kernel| marked_wave_size(kernel, target).is_none())?;
    let message = format!(
        "kernel '{}' states no wave size, and gets {size} lanes in place of {}'s usual {usual}, \
         because '{}' is marked +wavefrontsize{size} and a module has one wave size. Set \
         features=+wavefrontsize{size} if that is meant, or give the two separate modules",
        unmarked.name(),
        target.chip,
        marked.name()
    );
    Some(Diagnostic::warning(message).at(unmarked))
}

/// The same from assembly text, whose directives an option that is set must agree with.
pub fn adopt_directives(text: &str, configuration: &Configuration) -> Result<Target> {
    let mut target = configuration.target.clone();
    if let Some(stated) = operand_of(text, VERSION_DIRECTIVE) {
        let wanted = configuration.options.code_object_version();
        let (least, most) = wanted.map_or((4, 6), |version| (version, version));
        let version = stated.text.parse().ok();
        let Some(version) = version.filter(|it| (least..=most).contains(it)) else {
            let allowed = wanted.map_or("4, 5 or 6".into(), |it| format!("{it}, as the option is"));
            let error = Diagnostic::error(format!("the code object version must be {allowed}"));
            return Err(error.at_position(stated.line, stated.column).into());
        };
        target.code_object_version = version;
    }
    // If the options have chosen the other size, the assembler objects.
    if operand_of(text, ".amdhsa_wavefront_size32").is_some_and(|it| it.text == "0") {
        target.chosen_wave_size.get_or_insert(64);
    }
    Ok(target)
}
