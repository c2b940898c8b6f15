//! Questions about IR that several passes and checks ask.

mod call_graph;
mod describe;
mod erased;
pub mod float_freedom;
mod hidden_reads;
mod imports;
pub mod isa_text;
mod lds_use;
mod local_pointers;
mod origins;
mod read_only;

pub use call_graph::CallGraph;
pub use describe::{describe, shape};
pub use erased::is_erased;
pub use hidden_reads::{
    HiddenArgument, HiddenReads, first_hidden_read, stated_code_object_version,
};
pub use imports::{has_library_prefix, imports, may_read_files};
pub use lds_use::{LdsBuffer, LdsUse};
pub use local_pointers::LocalPointers;
pub use origins::{OriginSearch, is_exported_parameter, origins, visible_origins};
pub use read_only::{declared_paths, is_read_only, readers};
