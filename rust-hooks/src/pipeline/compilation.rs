//! What the steps of one compilation share.

use super::recipe::Recipe;
use crate::{
    cache::{Cache, Lookup},
    explain::LoadInput,
    hooks::HookSet,
    host::{Guard, Interrupt},
    stages::Dump,
};
use std::sync::Arc;

/// What a compiler brings to each compilation, besides its options.
#[derive(Clone)]
pub struct Services {
    pub hooks: HookSet,
    pub cache: Arc<Cache>,
    pub interrupt: Interrupt,
    pub wants_listings: bool,
}

/// Only the recipe may change the result.
#[derive(Clone, Copy)]
pub struct Compilation<'a> {
    pub recipe: &'a Recipe,
    /// `None` if this compilation bypasses it.
    pub cache: Option<Lookup<'a>>,
    pub guard: Guard,
    pub dump: &'a Dump,
    pub interrupt: &'a Interrupt,
    pub keeps_final_ir: bool,
    /// As the front end made it, for diagnostics to point into.
    pub load_input: LoadInput<'a>,
    /// As the stages get it.
    pub load_source: LoadInput<'a>,
}
