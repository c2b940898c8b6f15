//! What a whole program shows of its values and its kernels, before it is lowered.

mod constants;
mod kernel_effects;
mod launch;
mod origins;
mod sources;
mod symbols;
mod views;

pub use constants::{Constants, Field};
pub use kernel_effects::{KernelEffects, Synchronization};
pub use launch::{AXES, LaunchSite, axis_of};
pub use origins::{Origin, Origins, may_overlap};
pub use sources::{is_plain_flow, sources_of};
pub use symbols::Symbols;
pub use views::{Extent, Slice, basis_of, dynamic_size, strip_views, viewed};

use crate::mlir::Op;
use std::rc::Rc;

/// The analyses of one program. They remember their answers, which stay true while operations are
/// only added.
pub struct Analyses<'e> {
    pub symbols: Rc<Symbols<'e>>,
    pub constants: Constants<'e>,
    pub origins: Origins<'e>,
}

impl<'e> Analyses<'e> {
    pub fn of(root: Op<'e>) -> Self {
        let symbols = Rc::new(Symbols::under(root));
        Self {
            constants: Constants::new(symbols.clone()),
            origins: Origins::new(symbols.clone()),
            symbols,
        }
    }
}
