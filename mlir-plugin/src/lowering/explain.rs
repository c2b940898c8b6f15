//! Errors that name the user's operation, its types and the chip, and keep MLIR's reason.

use super::snippet::list;
use crate::mlir::{Located, Summary, Type};

/// The target of host code, in messages.
pub const HOST: &str = "the host";

/// The operations as the user wrote them. Those that replace one have its location.
pub struct Origins<'c> {
    pub operations: Vec<Summary<'c>>,
    /// The chip, or the host.
    pub target: String,
}

impl<'c> Origins<'c> {
    /// `op` may be the work of an earlier step.
    pub fn refuse(&self, op: &Summary<'c>, reason: &str) -> Located<'c> {
        let mut here = self
            .operations
            .iter()
            .filter(|it| it.location == op.location);
        let origin = match (here.next(), here.next()) {
            (Some(only), None) => only,
            _ => op,
        };
        let (name, types, target) = (origin.name, describe_types(origin), &self.target);
        op.location.error(format!(
            "cannot compile '{name}'{types} for {target}: {reason}"
        ))
    }

    /// An operation that no step has lowered.
    pub fn left_over(&self, op: &Summary<'c>) -> Located<'c> {
        self.refuse(op, &advice(op, self.target == HOST))
    }

    /// One of MLIR's errors. `current` are the operations as they are now.
    pub fn restate(&self, error: &Located<'c>, current: &[Summary<'c>]) -> Located<'c> {
        let message = error.diagnostic.message();
        let named = message.split('\'').nth(1);
        let candidates = || {
            let all = current.iter().chain(&self.operations);
            all.filter(|op| op.location == error.location)
        };
        let by_name = candidates().find(|op| Some(op.name) == named);
        let Some(op) = by_name.or_else(|| candidates().next()) else {
            let message = format!("cannot lower the module for {}: {message}", self.target);
            return error.location.error(message);
        };
        if message.starts_with("failed to legalize") {
            return self.left_over(op);
        }
        let prefix = format!("'{}' op ", op.name);
        let is_users = self.operations.iter().any(|it| it.name == op.name);
        match message.strip_prefix(&prefix) {
            // By their numbers, these chips seem to be among those that it names.
            Some(reason) if reason.starts_with("MFMA only") && self.target.starts_with("gfx1") => {
                self.refuse(
                    op,
                    &format!("{reason}, up to gfx950. gfx11 and gfx12 have amdgpu.wmma"),
                )
            }
            Some(reason) if is_users => self.refuse(op, reason),
            _ => self.refuse(op, message),
        }
    }
}

fn describe_types(op: &Summary) -> String {
    let mut types = Vec::new();
    for &ty in op.operands.iter().chain(&op.results) {
        if !types.contains(&ty) {
            types.push(ty);
        }
    }
    if types.is_empty() {
        return String::new();
    }
    format!(" of {}", list(types))
}

fn advice(op: &Summary, is_on_host: bool) -> String {
    let (dialect, name) = op.name.split_once('.').unwrap_or_default();
    let types = [&op.operands[..], &op.results].concat();
    let is_wide = |ty: &Type| ty.scalar().is_float() && ty.scalar().bits() > 64;
    let reason = match (dialect, name) {
        _ if types.iter().any(|ty| ty.text().starts_with("tensor<")) => {
            "tensors have no place in memory. Run one-shot-bufferize first"
        }
        ("nvvm" | "nvgpu" | "xevm" | "xegpu" | "spirv", _) => "it is for another vendor's GPUs",
        ("math", _) if types.iter().any(is_wide) => "the math libraries' widest float is f64",
        ("amdgpu", _) if !is_on_host => "the chip has no instruction for it, with these types",
        ("gpu", _) if name.starts_with("subgroup_mma") => {
            "MLIR has no layout for these matrices on AMD GPUs. Use amdgpu.mfma or amdgpu.wmma"
        }
        ("gpu", _) if name.starts_with("cluster_") => {
            "clusters are not supported. Use gpu.block_id and gpu.grid_dim"
        }
        ("gpu", "alloc" | "dealloc" | "memcpy" | "memset" | "wait" | "launch" | "launch_func") => {
            if is_on_host {
                "MLIR has no call of the runtime for it, with these types"
            } else {
                "only a host can run it"
            }
        }
        ("gpu" | "amdgpu" | "rocdl", _) if is_on_host => {
            "only a kernel can run it. If only kernels call this function, make that private"
        }
        ("builtin", "unrealized_conversion_cast") => "nothing converts between these types",
        _ => {
            return format!(
                "MLIR has no lowering for this '{}'. Lower it yourself first",
                op.name
            );
        }
    };
    reason.into()
}
