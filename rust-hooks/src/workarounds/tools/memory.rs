//! Scopes, waits and kinds of access.

use super::is_kind;
use crate::{
    config::Target,
    llvm::{Builder, Instruction},
};

/// The intrinsics that load from device memory straight to LDS, at their second argument.
pub const LOADS_TO_LDS: &[&str] = &[
    "llvm.amdgcn.global.load.lds",
    "llvm.amdgcn.load.to.lds",
    "llvm.amdgcn.raw.buffer.load.lds",
    "llvm.amdgcn.raw.ptr.buffer.load.lds",
    "llvm.amdgcn.struct.buffer.load.lds",
    "llvm.amdgcn.struct.ptr.buffer.load.lds",
];

/// Whether it calls one of AMDGPU's stores or atomics.
pub fn calls_writing_intrinsic(instruction: Instruction) -> bool {
    is_kind(*instruction, &["llvm.amdgcn.*"])
        && instruction
            .intrinsic_name()
            .is_some_and(|it| it.contains(".store") || it.contains(".atomic"))
}

/// Who an atomic operation synchronises with.
#[derive(PartialEq, PartialOrd)]
pub enum Scope {
    /// The back end refuses it.
    Unknown,
    Wave,
    WorkGroup,
    Agent,
    System,
}

impl Scope {
    pub fn of(atomic: Instruction) -> Self {
        let name = atomic.atomic_scope().unwrap_or_default();
        match name.trim_end_matches("-one-as") {
            "singlethread" | "wavefront" => Self::Wave,
            "workgroup" => Self::WorkGroup,
            "cluster" | "agent" => Self::Agent,
            "" | "one-as" => Self::System,
            _ => Self::Unknown,
        }
    }
}

/// The accesses that the hardware counts together while they are pending.
#[derive(Clone, Copy, PartialEq)]
pub enum Counter {
    Lds,
    Loads,
    Stores,
    LoadsToLds,
}

/// A wait until none is pending, which LLVM does not drop.
pub fn wait_for(counter: Counter, builder: &Builder, target: &Target) {
    let module = builder.module();
    // `s_waitcnt` has a field for each counter. These are zero in one, and all ones in the others.
    let fields = match (target.facts.major, counter) {
        (12.., _) => {
            let name = match counter {
                Counter::Lds => "llvm.amdgcn.s.wait.dscnt",
                Counter::Stores => "llvm.amdgcn.s.wait.storecnt",
                Counter::Loads | Counter::LoadsToLds => "llvm.amdgcn.s.wait.loadcnt",
            };
            builder.intrinsic(name, &[], &[module.integer_type(16).integer(0)]);
            return;
        }
        (10 | 11, Counter::Stores) => {
            builder.assembly(("s_waitcnt_vscnt null, 0x0", ""), module.void_type(), &[]);
            return;
        }
        (11, Counter::Lds) => 0xFC07,
        (11, _) => 0x03F7,
        (_, Counter::Lds) => 0xC07F,
        (10, _) => 0x3F70,
        _ => 0x0F70,
    };
    let fields = module.integer_type(32).integer(fields);
    builder.intrinsic("llvm.amdgcn.s.waitcnt", &[], &[fields]);
}

/// Keeps the back end from moving any access to memory past this point.
pub fn clobber_memory(builder: &Builder) {
    builder.assembly(("", "~{memory}"), builder.module().void_type(), &[]);
}
