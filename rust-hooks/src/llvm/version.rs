//! All that the Rust side does differently for each version of LLVM.

use super::Function;

/// How a function treats denormals, as `OUTPUT,INPUT`.
#[derive(Clone, PartialEq)]
pub struct DenormalModes {
    /// For `f32`.
    pub single: String,
    pub others: String,
}

/// Whether LLVM's figure for occupancy counts the scalar registers that a trap handler takes.
pub const COUNTS_TRAP_SGPRS: bool = !cfg!(llvm = "22");

/// Whether it has the fault that `passes/narrow_indices.rs` works round.
pub const SPLITS_WRAPPING_INDICES: bool = cfg!(llvm = "22");

/// Whether it knows triples such as `amdgpu9.42-amd-amdhsa`.
pub const KNOWS_AMDGPU_TRIPLES: bool = !cfg!(llvm = "22");

const UNIFORM: &str = "uniform-work-group-size";

#[cfg(llvm = "22")]
mod this {
    use super::{DenormalModes, Function, UNIFORM};

    const DENORMALS: &str = "denormal-fp-math";
    const F32_DENORMALS: &str = "denormal-fp-math-f32";

    impl Function<'_> {
        pub(crate) fn denormal_modes(self) -> DenormalModes {
            let in_full = |mode: String| {
                if mode.contains(',') {
                    mode
                } else {
                    format!("{mode},{mode}")
                }
            };
            let others = in_full(self.attribute(DENORMALS).unwrap_or("ieee".into()));
            let single = self
                .attribute(F32_DENORMALS)
                .map_or(others.clone(), in_full);
            DenormalModes { single, others }
        }

        pub(crate) fn set_denormal_modes(self, modes: &DenormalModes) {
            self.set_attribute(DENORMALS, &modes.others);
            self.set_attribute(F32_DENORMALS, &modes.single);
        }

        pub(crate) fn set_uniform(self, is_uniform: bool) {
            self.set_attribute(UNIFORM, &is_uniform.to_string());
        }
    }
}

#[cfg(llvm = "23")]
mod this {
    use super::{DenormalModes, Function, UNIFORM};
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
    /// Whether it says that all work-groups are full, in either version's spelling.
    pub(crate) fn stated_uniform(self) -> Option<bool> {
        self.attribute(UNIFORM)
            .map(|value| matches!(&*value, "true" | ""))
    }
}
