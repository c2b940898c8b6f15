//! What the steps of one compilation share.

use super::recipe::Recipe;
use crate::{cache::Lookup, explain::LoadInput, host::Guard, stages::Dump};

/// Only the recipe may change the result.
#[derive(Clone, Copy)]
pub struct Compilation<'a> {
    pub recipe: &'a Recipe,
    /// `None` if this compilation bypasses it.
    pub cache: Option<Lookup<'a>>,
    pub guard: Guard,
    pub dump: &'a Dump,
    pub wants_listings: bool,
    pub load_input: LoadInput<'a>,
}
