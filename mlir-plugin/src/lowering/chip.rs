//! What the lowering must know of a chip.

use super::recipe::Recipe;
use crate::mlir::Op;

pub struct Chip {
    /// Such as `gfx942` or `gfx11-generic`.
    pub name: String,
    /// The name for MLIR's passes, which know no generic ones.
    pub chipset: String,
    pub major: u32,
    pub wave_size: i64,
}

impl Chip {
    pub fn of(recipe: &Recipe, module: Op) -> Self {
        let chipset = recipe.chipset.clone();
        // The minor version and the stepping are one digit each.
        let major = chipset["gfx".len()..chipset.len() - 2].parse();
        Self {
            name: recipe.processor.clone(),
            major: major.expect("a chipset starts with its major version"),
            chipset,
            wave_size: marked_wave_size(module).unwrap_or(recipe.wave_size.into()),
        }
    }

    /// Whether `ds_bpermute` may reach only the lanes in the same half of the wave.
    pub fn permutes_in_halves(&self) -> bool {
        self.wave_size == 64 && !matches!(self.major, 0..=9 | 12)
    }

    pub fn has_permlane_swap(&self) -> bool {
        self.chipset == "gfx950"
    }

    /// The width of the size in a buffer descriptor.
    pub fn buffer_size_bits(&self) -> u32 {
        if self.chipset.starts_with("gfx125") {
            45
        } else {
            32
        }
    }

    pub fn has_med3(&self) -> bool {
        self.major >= 9
    }

    /// The 8-bit floats that it has instructions for.
    pub fn fp8_types(&self) -> &'static [&'static str] {
        if self.chipset == "gfx942" {
            &["f8E4M3FNUZ", "f8E5M2FNUZ"]
        } else if self.chipset == "gfx950" || self.major >= 12 {
            &["f8E4M3FN", "f8E5M2"]
        } else {
            &[]
        }
    }
}

/// A kernel's features choose the wave size if the options do not, and may not contradict them.
fn marked_wave_size(module: Op) -> Option<i64> {
    for kernel in module.body().into_iter().filter(|it| it.is_kernel()) {
        let mut lists = kernel
            .attribute("target_features")
            .map_or(Vec::new(), |it| it.elements());
        lists.extend(kernel.passed_through("target-features"));
        for feature in lists.iter().flat_map(|list| list.string().split(',')) {
            match feature.trim() {
                "+wavefrontsize64" | "-wavefrontsize32" => return Some(64),
                "+wavefrontsize32" | "-wavefrontsize64" => return Some(32),
                _ => {}
            }
        }
    }
    None
}
