//! All that decides a module's lowering, besides the module.

use crate::mlir::GpuModule;
use mlir_hsaco_core::{Configuration, Options};

/// The lowering sees nothing else of the options or of the program, and a source's cache key has its
/// derived hash. So nothing can reach the lowering and miss that key.
#[derive(Hash)]
pub struct Recipe {
    /// From `Options::for_lowering`.
    pub(super) options: Options,
    pub(super) processor: String,
    pub(super) chipset: String,
    pub(super) wave_size: u32,
    pub(super) index_bits: u32,
    /// Whether the program launches any of the module's kernels.
    pub(super) has_launches: bool,
    pub(super) may_link_malloc: bool,
}

impl Recipe {
    /// `module` is still in its program, whose data layout counts.
    pub fn new(module: GpuModule, has_launches: bool, configuration: &Configuration) -> Self {
        let options = configuration.options();
        Self {
            options: options.for_lowering(),
            processor: configuration.processor().into(),
            chipset: configuration.chipset(),
            wave_size: configuration.wave_size(),
            index_bits: module.operation().index_bits(options),
            has_launches,
            may_link_malloc: !options.link_bitcode().is_empty(),
        }
    }

    /// Whether kernels print where in the source they have failed.
    pub fn prints_positions(&self) -> bool {
        self.options.check_bounds() || self.options.assert_messages()
    }
}
