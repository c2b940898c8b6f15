//! What the target takes from the module, where the options leave it open.

use super::Configuration;
use crate::{
    analysis::{isa_text::operand_of, stated_code_object_version},
    config::Target,
    libraries::Libraries,
    llvm::Module,
    passes::function_target::marked_wave_size,
    stages::VERSION_DIRECTIVE,
    support::{Diagnostic, Result},
};
use serde::{Deserialize, Serialize};

/// All that a module has to say in its own recipe.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Demands {
    is_for_version_4: bool,
    wave_size: Option<u32>,
    pub calls_other_libraries: bool,
}

impl Demands {
    pub fn of(module: &Module, target: &Target) -> Self {
        Self {
            is_for_version_4: stated_code_object_version(module).is_some_and(|it| it <= 4),
            wave_size: wave_size_of(module, target),
            calls_other_libraries: Libraries::are_others_called(module),
        }
    }
}

pub fn adopt_target(demands: Demands, configuration: &Configuration) -> Target {
    let mut target = configuration.target.clone();
    let is_version_open = configuration.options.code_object_version().is_none();
    // IR for version 6 runs as version 5, which older runtimes can load.
    if is_version_open && demands.is_for_version_4 && !target.is_generic() {
        target.code_object_version = 4;
    }
    target.chosen_wave_size = target.chosen_wave_size.or(demands.wave_size);
    target
}

/// A kernel that is not marked keeps the chip's usual size. Any function that disagrees with the
/// result is refused later.
fn wave_size_of(module: &Module, target: &Target) -> Option<u32> {
    if module
        .kernels()
        .any(|it| marked_wave_size(it, target).is_none())
    {
        return None;
    }
    let mut functions = module.kernels().chain(module.definitions());
    functions.find_map(|it| marked_wave_size(it, target))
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
