//! What a workaround says of itself.

use super::{Context, IsaInstruction};
use crate::{
    config::Target,
    llvm::{Detour, Instruction, Module, Veto, version},
};

pub const ALL_CHIPS: &[&str] = &["gfx*"];

pub struct Workaround {
    /// Its row in the manual, its test, and its name in `skip-workarounds`.
    pub name: &'static str,
    /// Issues and pull requests of `llvm/llvm-project`. The manual's table is tested against them.
    #[cfg_attr(not(test), expect(dead_code))]
    pub reports: &'static [u32],
    /// The major versions of LLVM that need it.
    pub versions: &'static [u32],
    /// The chips that need it. A `*` stands for the rest of a name.
    pub chips: &'static [&'static str],
    pub remedy: Remedy,
}

/// When IR is rewritten. The last two are the last steps of `legalize`.
#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    /// Once the input is known to be valid, and again if a hook has changed it.
    Input,
    /// Before the optimiser, for its own faults.
    Optimizer,
    /// Before the passes of `address-passes`, which the back end also runs.
    AddressPasses,
    /// For rewrites to ordinary code, which may itself need a workaround.
    Expansion,
    /// For rewrites that hide a pattern from the back end.
    BackEnd,
}

type Rewrite = for<'m> fn(Instruction<'m>, &Context<'m>);

pub enum Remedy {
    /// Is given each instruction that has one of the opcodes, or calls one of the intrinsics. A `*`
    /// stands for the rest of a name.
    Instructions {
        stages: &'static [Stage],
        kinds: &'static [&'static str],
        rewrite: Rewrite,
    },
    Module(Stage, fn(&mut Module)),
    /// For a machine pass that is only an optimisation, and whose input shows when it will err.
    Veto(Veto),
    /// For a pattern of selection that takes a part of a register which has no such part.
    Detour(Detour),
    /// For a fault that shows only in the finished code.
    Retry(Retry),
}

pub struct Retry {
    /// The instructions whose code may have the fault.
    pub suspects: fn(&Module) -> Vec<Instruction<'_>>,
    /// Whether a function's code has it.
    pub is_faulty: fn(&[IsaInstruction], &Target) -> bool,
    /// Changes a suspect, so that it compiles in another way.
    pub rewrite: fn(Instruction),
}

impl Remedy {
    pub const fn expand(kinds: &'static [&'static str], rewrite: Rewrite) -> Self {
        Self::Instructions {
            stages: &[Stage::Expansion],
            kinds,
            rewrite,
        }
    }

    pub const fn hide(kinds: &'static [&'static str], rewrite: Rewrite) -> Self {
        Self::Instructions {
            stages: &[Stage::BackEnd],
            kinds,
            rewrite,
        }
    }
}

impl Workaround {
    pub fn is_needed(&self, chipset: &str, skipped: &[String]) -> bool {
        let is_skipped = |name: &String| name == self.name || name == "all";
        self.versions.contains(&version::MAJOR)
            && super::is_among(chipset, self.chips)
            && !skipped.iter().any(is_skipped)
    }
}
