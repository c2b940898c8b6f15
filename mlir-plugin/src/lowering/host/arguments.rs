//! Launches of kernels whose `index` is narrower than the host's.

use crate::{
    analysis::LaunchSite,
    lowering::snippet::{Outcome, Snippet, Val, list},
    mlir::{LDS, PRIVATE, Type, TypeKind},
};
use mlir_hsaco_core::Options;

pub fn rewrite<'e>(s: &Snippet<'e>, options: &Options) -> Outcome<'e> {
    let op = s.op;
    if op.name() != "gpu.launch_func" {
        return Outcome::Keep;
    }
    let module = op
        .attribute("kernel")
        .and_then(|it| op.look_up(it.string()));
    let Some(module) = module.filter(|module| module.name() == "gpu.module") else {
        return Outcome::Keep;
    };
    let bits = module.operation().index_bits(options);
    if bits == s.index_bits {
        return Outcome::Keep;
    }

    let mut groups: Vec<_> = op.operand_groups().iter().map(|it| s.inputs(it)).collect();
    let mut arguments = Vec::new();
    for &argument in &groups[LaunchSite::ARGUMENTS] {
        let ty = argument.ty;
        // The check of the launches refuses these.
        if ty.kind() == TypeKind::UnrankedMemRef || [LDS, PRIVATE].contains(&ty.address_space()) {
            return Outcome::Keep;
        }
        if ty.is_memref() && is_index(ty.element()) {
            return Outcome::Refuse(format!(
                "{ty} has indices in memory, of {} bits here and of {bits} in the kernel. Pass a \
                 memref of i32 or i64",
                s.index_bits
            ));
        }
        if ty.is_memref() && !options.bare_pointers() {
            arguments.extend(descriptor(s, argument, bits));
        } else if is_index(ty) {
            arguments.push(s.cast("index_cast", argument, format!("i{bits}")));
        } else {
            arguments.push(argument);
        }
    }
    groups[LaunchSite::ARGUMENTS] = arguments;
    let sizes = format!("array<i32: {}>", list(groups.iter().map(Vec::len)));
    let changes = [("operandSegmentSizes", sizes)];
    Outcome::Replace(s.repeat_with(op, &groups.concat(), &op.result_types(), &changes))
}

fn is_index(ty: Type) -> bool {
    ty.scalar().kind() == TypeKind::Index
}

/// The arguments that a memref becomes.
fn descriptor<'e>(s: &Snippet<'e>, memref: Val<'e>, bits: u32) -> Vec<Val<'e>> {
    let metadata = s.metadata(memref);
    let base = metadata.base;
    let text = format!(
        "memref.extract_aligned_pointer_as_index {base} : {} -> index",
        base.ty
    );
    let address = s.cast("index_cast", s.emit(s.ty("index"), text), "i64");
    let pointer = s.emit(
        s.ty("!llvm.ptr"),
        format!("llvm.inttoptr {address} : i64 to !llvm.ptr"),
    );
    // A kernel frees nothing, so the aligned pointer stands for the allocated one too.
    let mut fields = vec![pointer, pointer];
    for index in [vec![metadata.offset], metadata.sizes, metadata.strides].concat() {
        fields.push(s.cast("index_cast", index, format!("i{bits}")));
    }
    fields
}
