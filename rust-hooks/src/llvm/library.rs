//! Bitcode whose functions are read as they are asked for.

use super::{Format, Global, Module, bridge};
use crate::{
    host::{Failure, Guard},
    support::{Result, try_reachable},
};
use std::{cell::LazyCell, collections::HashMap, sync::Arc};

/// Opening a library costs far more than taking a few functions from it, so one stays open for all
/// compilations, in a context of its own.
pub struct Library {
    module: Module,
    /// By the names asked for, and whether with the constructors.
    parts: HashMap<(Vec<String>, bool), Arc<[u8]>>,
    /// The module reads from it, so it is dropped later.
    _bitcode: Arc<[u8]>,
}

// SAFETY: a context is tied to no thread, and no handle on this one leaves `extract`.
unsafe impl Send for Library {}

impl Library {
    pub fn open(bitcode: Arc<[u8]>, guard: Guard) -> Result<Self> {
        let mut module = Module::vacant(guard);
        // SAFETY: the library keeps the bitcode until the module is gone.
        module.raw = unsafe { module.parse_in_context(&bitcode, true) }?;
        // Two parts of one library must share its variables, so each gets a name to be merged by.
        let private = module
            .variables()
            .filter(|variable| variable.is_local() && !variable.is_read_only());
        let tag = LazyCell::new(|| blake3::hash(&bitcode).to_hex());
        for (index, variable) in private.enumerate() {
            variable.set_name(&format!("{}.{}.{index}", variable.name(), &tag[..8]));
            variable.make_mergeable();
        }
        Ok(Self {
            module,
            parts: HashMap::new(),
            _bitcode: bitcode,
        })
    }

    /// Each part leaves a little in the context, so after many it is time to open it anew.
    pub fn is_worn(&self) -> bool {
        self.parts.len() >= 256
    }

    pub fn triple(&self) -> String {
        self.module.triple()
    }

    /// The bitcode of those of `names` that it exports and of all that they need, if there are any.
    pub fn extract(
        &mut self,
        names: &[String],
        with_constructors: bool,
        guard: Guard,
    ) -> Result<Option<Arc<[u8]>>, Failure> {
        self.module.guard = guard;
        let module = &self.module;
        let mut roots: Vec<_> = names
            .iter()
            .filter_map(|name| module.global(name))
            .filter(|global| !global.is_declaration() && !global.is_local())
            .collect();
        if roots.is_empty() {
            return Ok(None);
        }
        let found = roots.iter().map(|root| root.name()).collect();
        let key = (found, with_constructors);
        if let Some(part) = self.parts.get(&key) {
            return Ok(Some(part.clone()));
        }
        if with_constructors {
            roots.extend(module.global("llvm.global_ctors"));
            roots.extend(module.global("llvm.global_dtors"));
        }
        let members = try_reachable(roots, |member: Global| {
            // SAFETY: it is a global, and reading its body frees no other.
            unsafe { module.guarded(bridge::mlirHsacoMaterialize, member.raw) }?;
            Ok::<_, Failure>(member.references())
        })?;
        let part: Arc<[u8]> = module.write_part(&members, &[], Format::Bitcode)?.into();
        self.parts.insert(key, part.clone());
        Ok(Some(part))
    }
}

impl Module {
    /// Links in what this module declares of some bitcode, and what that needs.
    pub(crate) fn link(&mut self, bitcode: &[u8]) -> Result<()> {
        self.link_bitcode(bitcode, false)
    }

    /// Links in all that some bitcode exports.
    pub(crate) fn link_whole(&mut self, bitcode: &[u8]) -> Result<()> {
        self.link_bitcode(bitcode, true)
    }

    fn link_bitcode(&mut self, bitcode: &[u8], takes_all: bool) -> Result<()> {
        self.sweep();
        let mut request = bridge::Link {
            module: self.raw,
            // SAFETY: it is not lazy.
            library: unsafe { self.parse_in_context(bitcode, false) }?,
            takes_all,
            failed: false,
        };
        // SAFETY: the two share a context, no handle is left, and the library is not used again.
        unsafe { self.guarded(bridge::mlirHsacoLink, &mut request) }?;
        if request.failed {
            return Err("LLVM's linker gave no reason".into());
        }
        Ok(())
    }
}
