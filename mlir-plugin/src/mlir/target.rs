//! A module's targets.

use super::{
    bridge::{self, LinkEntry, Sink, Text, collect},
    handles::{Context, GpuModule, TargetAttribute},
};
use mlir_hsaco_core::{CodeObject, Configuration};

/// A `#rocdl.target`.
pub struct RocdlTarget<'c> {
    pub attribute: TargetAttribute<'c>,
    pub opt_level: i32,
    pub triple: String,
    pub chip: String,
    pub features: String,
    pub abi: String,
    pub flags: Vec<String>,
    /// `None` stands for an entry that is not a path.
    pub link: Vec<Option<String>>,
}

impl<'c> GpuModule<'c> {
    pub fn targets(self) -> Vec<TargetAttribute<'c>> {
        // SAFETY: the type proves that this is a `gpu.module`. Its attributes outlive it.
        let query = |sink: Sink<_>| unsafe { bridge::mlirHsacoListTargets(self, sink) };
        collect(query, |&target| target)
    }
}

impl<'c> TargetAttribute<'c> {
    /// A `#rocdl.target` that describes an object of the configuration.
    pub fn describing(
        configuration: &Configuration,
        object: &CodeObject,
        context: Context<'c>,
    ) -> Self {
        let features = configuration.features();
        let abi = format!("{}00", object.code_object_version());
        let target = bridge::RocdlTarget {
            opt_level: configuration.options().opt_level(),
            triple: Text::new("amdgcn-amd-amdhsa"),
            chip: Text::new(configuration.processor()),
            features: Text::new(&features),
            abi: Text::new(&abi),
        };
        // SAFETY: a `Configuration` has a level, a chip and a version that the attribute accepts.
        // Each way into this crate loads the ROCDL dialect. The texts are copied.
        unsafe { bridge::mlirHsacoCreateRocdlTarget(context, &target) }
    }

    /// `None` for another vendor's target.
    pub fn as_rocdl(self) -> Option<RocdlTarget<'c>> {
        // SAFETY: an attribute is immutable, and the bridge checks this one's kind.
        let query = |sink: Sink<_>| unsafe { bridge::mlirHsacoReadRocdlTarget(self, sink) };
        let read = |target: &bridge::RocdlTarget| RocdlTarget {
            attribute: self,
            opt_level: target.opt_level,
            triple: target.triple.to_string_lossy(),
            chip: target.chip.to_string_lossy(),
            features: target.features.to_string_lossy(),
            abi: target.abi.to_string_lossy(),
            flags: self.rocdl_flags(),
            link: self.rocdl_link(),
        };
        collect(query, read).pop()
    }

    fn rocdl_flags(self) -> Vec<String> {
        // SAFETY: the bridge checks the attribute's kind, and that it has flags.
        let query = |sink: Sink<_>| unsafe { bridge::mlirHsacoListRocdlFlags(self, sink) };
        collect(query, Text::to_string_lossy)
    }

    fn rocdl_link(self) -> Vec<Option<String>> {
        // SAFETY: the bridge checks the kind of the attribute, and of each entry.
        let query = |sink: Sink<_>| unsafe { bridge::mlirHsacoListRocdlLink(self, sink) };
        collect(query, |entry: &LinkEntry| {
            entry.is_path.then(|| entry.path.to_string_lossy())
        })
    }
}
