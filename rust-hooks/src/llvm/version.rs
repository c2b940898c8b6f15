//! All that the Rust side does differently for each version of LLVM.

use super::Function;

/// How a function treats denormals, as `OUTPUT,INPUT`.
#[derive(Clone, PartialEq)]
pub struct DenormalModes {
    /// For `f32`.
    pub single: String,
    pub others: String,
}

/// Each workaround lists the versions that need it.
pub const MAJOR: u32 = if cfg!(llvm = "22") { 22 } else { 23 };

/// Whether LLVM's figure for occupancy counts the scalar registers that a trap handler takes.
pub const COUNTS_TRAP_SGPRS: bool = !cfg!(llvm = "22");

/// Whether the back end's passes can run on a second module. Those of 23 then define each kernel's
/// descriptor twice.
pub const PASSES_RUN_AGAIN: bool = cfg!(llvm = "22");

/// The feature of the chips that have half as many vector registers again.
pub const MORE_VGPRS: &str = if cfg!(llvm = "22") {
    "allocate1_5xvgprs"
} else {
    "1536-physical-vgprs"
};

/// Pieces of text that only a later LLVM writes.
pub const NEWER_SYNTAX: &[&str] = if cfg!(llvm = "22") {
    &[
        "triple = \"amdgpu",
        " denormal_fpenv(",
        " f0x",
        " -inf",
        " +inf",
        " +qnan",
    ]
} else {
    &[]
};

/// The modes of other types, and then of `f32`, as 22 spells them.
const DENORMAL_STRINGS: [&str; 2] = ["denormal-fp-math", "denormal-fp-math-f32"];
const UNIFORM: &str = "uniform-work-group-size";

#[cfg(llvm = "22")]
mod this {
    use super::{DENORMAL_STRINGS, DenormalModes, Function, UNIFORM};

    impl Function<'_> {
        pub(crate) fn denormal_modes(self) -> DenormalModes {
            self.modes_in_strings()
        }

        pub(crate) fn adopt_denormal_strings(self) {}

        pub(crate) fn states_attribute(self, name: &str) -> bool {
            self.attribute(name).is_some()
        }

        pub(crate) fn set_denormal_modes(self, modes: &DenormalModes) {
            self.set_attribute(DENORMAL_STRINGS[0], &modes.others);
            self.set_attribute(DENORMAL_STRINGS[1], &modes.single);
        }

        pub(crate) fn set_uniform(self, is_uniform: bool) {
            self.set_attribute(UNIFORM, &is_uniform.to_string());
        }
    }
}

#[cfg(llvm = "23")]
mod this {
    use super::{DENORMAL_STRINGS, DenormalModes, Function, UNIFORM};
    use crate::llvm::attributes::{Position, kind};
    use llvm_sys::{LLVMAttributeFunctionIndex, core::*};

    /// Its number has two bits for each of four modes, which are positions in `KINDS`.
    const DENORMALS: &str = "denormal_fpenv";
    const KINDS: [&str; 4] = ["ieee", "preserve-sign", "positive-zero", "dynamic"];

    impl Function<'_> {
        pub(crate) fn denormal_modes(self) -> DenormalModes {
            let attribute = self.find(Position::Function, DENORMALS);
            // SAFETY: that attribute has a number.
            let bits = attribute.map_or(0, |it| unsafe { LLVMGetEnumAttributeValue(it) }) as usize;
            let mode = |bits: usize| format!("{},{}", KINDS[bits & 3], KINDS[bits >> 2 & 3]);
            DenormalModes {
                single: mode(bits >> 4),
                others: mode(bits),
            }
        }

        pub(crate) fn set_denormal_modes(self, modes: &DenormalModes) {
            let mut bits = 0;
            for (index, mode) in modes
                .others
                .split(',')
                .chain(modes.single.split(','))
                .enumerate()
            {
                let number = KINDS.iter().position(|&it| it == mode);
                bits |= number.expect("the modes are LLVM's") << (2 * index);
            }
            // SAFETY: that attribute takes any eight bits, and is of this function's context.
            unsafe {
                let attribute =
                    LLVMCreateEnumAttribute(self.module.context, kind(DENORMALS), bits as u64);
                LLVMAddAttributeAtIndex(self.raw, LLVMAttributeFunctionIndex, attribute);
            }
        }

        /// LLVM does this for bitcode, but in text and from a hook it ignores them without a word.
        pub(crate) fn adopt_denormal_strings(self) {
            let is_stated = |name: &&str| self.attribute(name).is_some();
            let modes = self.modes_in_strings();
            let is_valid = |mode: &str| mode.split(',').map(|it| KINDS.contains(&it)).eq([true; 2]);
            if DENORMAL_STRINGS.iter().any(is_stated)
                && is_valid(&modes.single)
                && is_valid(&modes.others)
            {
                self.set_denormal_modes(&modes);
                DENORMAL_STRINGS
                    .iter()
                    .for_each(|name| self.remove_attribute(name));
            }
        }

        /// Whether it has a string attribute, or what LLVM has put in that one's place.
        pub(crate) fn states_attribute(self, name: &str) -> bool {
            let has_successor =
                DENORMAL_STRINGS.contains(&name) && self.has(Position::Function, DENORMALS);
            has_successor || self.attribute(name).is_some()
        }

        /// LLVM asks only whether the attribute is there, and takes `"false"` for true.
        pub(crate) fn set_uniform(self, is_uniform: bool) {
            if is_uniform {
                self.set_attribute(UNIFORM, "");
            } else {
                self.remove_attribute(UNIFORM);
            }
        }
    }
}

impl Function<'_> {
    fn modes_in_strings(self) -> DenormalModes {
        let in_full = |mode: String| {
            if mode.contains(',') {
                mode
            } else {
                format!("{mode},{mode}")
            }
        };
        let [others, single] = DENORMAL_STRINGS.map(|name| self.attribute(name).map(in_full));
        let others = others.unwrap_or("ieee,ieee".into());
        DenormalModes {
            single: single.unwrap_or(others.clone()),
            others,
        }
    }

    /// Whether it says that all work-groups are full, in either version's spelling.
    pub(crate) fn stated_uniform(self) -> Option<bool> {
        self.attribute(UNIFORM)
            .map(|value| matches!(&*value, "true" | ""))
    }
}
