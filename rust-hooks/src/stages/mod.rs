//! The stages of a compilation, one a file. Each is a function from one of the values below to the
//! next, so that they can be called in one order only. `pipeline/build.rs` calls them.

mod assemble;
mod codegen;
mod dump;
mod dynamic_lds_size;
mod front;
mod legalize;
mod link_libraries;
mod link_objects;
mod optimize;
mod prepare;
mod snippet;
mod unit;
mod verify;

pub use assemble::{VERSION_DIRECTIVE, assemble};
pub use codegen::{Keep, codegen};
pub use dump::{Dump, Snapshot};
pub use front::{Front, Progress};
pub use legalize::legalize;
pub use link_libraries::link_libraries;
pub use link_objects::{gather_objects, link_objects};
pub use optimize::{
    OPTIMIZE_FAILED, may_version_loops, optimize, optimize_in_place, run_default_pipeline,
};
pub use prepare::prepare;
pub use snippet::link_snippet;
pub use unit::{Settings, Unit, Variation};
pub use verify::{check_code_object, verify};

/// A module as its front end made it. It need not be valid.
pub struct Source(pub Unit);

/// Valid, repaired and annotated.
pub struct Prepared(pub Unit);

/// With the library code that it calls.
pub struct Linked(pub Unit);

/// As the optimiser and the hooks left it.
pub struct Optimized(pub Unit);

/// Fit for the back end. Only [`legalize`] makes a whole one, and no hook sees it.
pub struct Legal(Unit);
