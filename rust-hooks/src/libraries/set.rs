//! Which files a compilation links from.

use super::{LibraryFile, old::LATER_FUNCTION};
use crate::{analysis::has_library_prefix, llvm::Module};
use std::{
    hash::{Hash, Hasher},
    path::PathBuf,
    sync::Arc,
};

/// What a file is, which says what names it is worth opening for.
#[derive(Clone, Copy, PartialEq, Hash)]
pub(super) enum Role {
    Own,
    /// A language's library, whose names have no common prefix.
    Language,
    Prefixed(&'static str),
}

/// In the order of linking: each may call those after it.
const DEVICE_LIBRARIES: [(&str, Role); 4] = [
    ("opencl.bc", Role::Language),
    ("hip.bc", Role::Language),
    ("ocml.bc", Role::Prefixed("__ocml_")),
    ("ockl.bc", Role::Prefixed("__ockl_")),
];

impl Role {
    pub(super) fn may_define(self, name: &str) -> bool {
        match self {
            Self::Own => true,
            Self::Language => !has_library_prefix(name),
            Self::Prefixed(prefix) => name.starts_with(prefix) || !has_library_prefix(name),
        }
    }
}

/// Every file that one compilation may link from.
#[derive(Clone)]
pub struct Libraries {
    pub(super) files: Vec<(Arc<LibraryFile>, Role)>,
    /// Why there are no device libraries, if there are none.
    pub error: Option<String>,
}

impl Libraries {
    /// Whether the module calls a function that only a language's library or the user's could have.
    pub fn are_others_called(module: &Module) -> bool {
        module
            .declarations()
            .any(|function| !function.is_intrinsic() && !has_library_prefix(&function.name()))
    }

    /// Leaves out the languages' libraries, which are large, unless something may call them.
    pub fn new(
        own: &[Arc<LibraryFile>],
        folder: &Result<PathBuf, String>,
        may_call_others: bool,
    ) -> Self {
        let mut libraries = Self::device(folder, may_call_others || !own.is_empty());
        let own = own.iter().map(|file| (file.clone(), Role::Own));
        libraries.files.splice(..0, own);
        libraries
    }

    /// The device libraries alone.
    fn device(folder: &Result<PathBuf, String>, needs_languages: bool) -> Self {
        let mut libraries = Self {
            files: Vec::new(),
            error: folder.as_ref().err().cloned(),
        };
        let Ok(folder) = folder else {
            return libraries;
        };
        for (name, role) in DEVICE_LIBRARIES {
            if role == Role::Language && !needs_languages {
                continue;
            }
            match LibraryFile::read_once(&folder.join(name)) {
                Ok(file) => libraries.files.push((file, role)),
                // Some distributions package these apart.
                Err(_) if role == Role::Language => {}
                Err(error) => _ = libraries.error.get_or_insert(error),
            }
        }
        libraries
    }

    /// Whether the device libraries are from before gfx11 and gfx942.
    pub fn are_old(&self) -> bool {
        let mut files = self.files.iter();
        files.any(|(file, role)| {
            *role == Role::Prefixed("__ockl_") && !file.mentions(LATER_FUNCTION)
        })
    }

    pub fn has_own(&self) -> bool {
        self.files.iter().any(|(_, role)| *role == Role::Own)
    }
}

// Paths and `error` appear only in errors, which are not cached.
impl Hash for Libraries {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for (file, role) in &self.files {
            (file.digest(), role).hash(hasher);
        }
    }
}
