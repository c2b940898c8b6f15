//! Which hidden arguments a kernel reads. The runtime puts them after the kernel's own.

use super::CallGraph;
use crate::{
    llvm::{Function, Instruction, Module, Op, Position, Value},
    support::try_reachable,
};
use std::{collections::HashMap, ops::Range};

const HIDDEN_POINTER: &str = "llvm.amdgcn.implicitarg.ptr";
/// Code can reach the hidden arguments from the kernel's own too.
const KERNARG_POINTER: &str = "llvm.amdgcn.kernarg.segment.ptr";
const SANITIZERS: [&str; 4] = [
    "sanitize_address",
    "sanitize_hwaddress",
    "sanitize_memory",
    "sanitize_thread",
];
const ALL_BYTES: Range<i64> = 0..256;

#[derive(Clone, Copy)]
pub enum HiddenArgument {
    HostcallBuffer,
    MultigridSync,
    Heap,
    DefaultQueue,
    CompletionAction,
    DynamicLdsSize,
}

impl HiddenArgument {
    /// From LLVM's AMDGPUUsage. Version 6 has version 5's layout.
    fn bytes(self, code_object_version: u32) -> Option<Range<i64>> {
        let (in_version_4, in_version_5) = match self {
            Self::HostcallBuffer => (Some(24..32), 80..88),
            Self::MultigridSync => (Some(48..56), 88..96),
            Self::Heap => (None, 96..104),
            Self::DefaultQueue => (Some(32..40), 104..112),
            Self::CompletionAction => (Some(40..48), 112..120),
            Self::DynamicLdsSize => (None, 120..124),
        };
        match code_object_version {
            4 => in_version_4,
            _ => Some(in_version_5),
        }
    }
}

/// The bytes of the hidden arguments that one kernel may read.
pub struct HiddenReads {
    ranges: Vec<Range<i64>>,
    code_object_version: u32,
}

impl HiddenReads {
    pub fn of_each_kernel<'m>(
        module: &'m Module,
        graph: &CallGraph<'m>,
        code_object_version: u32,
    ) -> Vec<(Function<'m>, Self)> {
        let by_function = direct_reads(module);
        let of = |kernel| {
            let mut ranges = Vec::new();
            for function in graph.reachable(kernel) {
                // An indirect call may leave the code object, and a sanitizer adds code later.
                let is_sanitized = SANITIZERS
                    .iter()
                    .any(|it| function.has(Position::Function, it));
                if graph.indirect_call(function).is_some() || is_sanitized {
                    ranges.push(ALL_BYTES);
                }
                ranges.extend(by_function.get(&function).into_iter().flatten().cloned());
            }
            Self {
                ranges,
                code_object_version,
            }
        };
        module
            .kernels()
            .map(|kernel| (kernel, of(kernel)))
            .collect()
    }

    pub fn includes(&self, argument: HiddenArgument) -> bool {
        let Some(bytes) = argument.bytes(self.code_object_version) else {
            return false;
        };
        let overlaps = |read: &Range<i64>| read.start < bytes.end && bytes.start < read.end;
        self.ranges.iter().any(overlaps)
    }
}

/// The version that the module was written for: its flag's, or else that of the constant which
/// clang defines for the device libraries.
pub fn stated_code_object_version(module: &Module) -> Option<u32> {
    module.code_object_version().or_else(|| {
        let constant = module.global("__oclc_ABI_version")?.as_variable()?;
        u32::try_from(constant.initializer()?.as_integer()? / 100).ok()
    })
}

/// The first place where the module takes the address of the hidden arguments.
pub fn first_hidden_read(module: &Module) -> Option<Instruction<'_>> {
    module.function(HIDDEN_POINTER)?.calls().last()
}

fn direct_reads(module: &Module) -> HashMap<Function<'_>, Vec<Range<i64>>> {
    let calls_of = |name| module.function(name).into_iter().flat_map(Function::calls);
    let mut reads: HashMap<_, Vec<_>> = HashMap::new();
    for call in calls_of(HIDDEN_POINTER) {
        let ranges = reads.entry(call.function()).or_default();
        if follow(*call, ranges).is_err() {
            ranges.push(ALL_BYTES);
        }
    }
    for call in calls_of(KERNARG_POINTER) {
        reads.entry(call.function()).or_default().push(ALL_BYTES);
    }
    reads
}

/// The pointer is used in a way that might read anything.
struct Escapes;

/// Adds the bytes that are loaded through `start` and the pointers that are made from it.
fn follow(start: Value, ranges: &mut Vec<Range<i64>>) -> Result<(), Escapes> {
    // Each pointer, with the least and the most that its offset may be.
    let derived = try_reachable([(start, 0i64, 0i64)], |(pointer, least, most)| {
        // This also ends a loop that steps the pointer.
        if !ALL_BYTES.contains(&least) || !ALL_BYTES.contains(&most) {
            return Err(Escapes);
        }
        let mut derived = Vec::new();
        for user in pointer.users() {
            match user.op() {
                Some(Op::LLVMLoad) => ranges.push(least..most + user.ty().size() as i64),
                Some(Op::LLVMPHI | Op::LLVMSelect | Op::LLVMAddrSpaceCast) => {
                    derived.push((user, least, most));
                }
                _ => {
                    let (low, high) = user.step_range().ok_or(Escapes)?;
                    derived.push((user, least.saturating_add(low), most.saturating_add(high)));
                }
            }
        }
        Ok(derived)
    });
    derived.map(drop)
}
