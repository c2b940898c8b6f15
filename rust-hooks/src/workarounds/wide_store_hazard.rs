//! A store of more than 64 bits reads its data late, so the next instruction must not overwrite it.
//! LLVM takes a buffer store with its offset in a scalar register to be safe.

use super::tools::*;
use crate::config::Target;

pub const WORKAROUND: Workaround = Workaround {
    name: "wide-store-hazard",
    reports: &[197267],
    versions: &[22],
    chips: &["gfx94*", "gfx950"],
    remedy: Remedy::Retry(Retry {
        suspects,
        is_faulty,
        rewrite: pause_after,
    }),
};

/// The largest offset that is a constant in the instruction itself.
const MAX_INLINE_OFFSET: u64 = 64;

fn suspects(module: &Module) -> Vec<Instruction<'_>> {
    let mut stores = calls_to(module, &["llvm.amdgcn.raw.*", "llvm.amdgcn.struct.*"]);
    stores.retain(|&it| it.ty().is_void() && calls_writing_intrinsic(it));
    stores.retain(|&store| {
        // The scalar offset comes before the cache policy, and before the format if there is one.
        let has_format = store
            .intrinsic_name()
            .is_some_and(|it| it.contains("tbuffer"));
        let offset = store.operand(store.arguments().count() - 2 - usize::from(has_format));
        store.operand(0).ty().size() > 8
            && offset.as_integer().is_none_or(|it| it > MAX_INLINE_OFFSET)
    });
    stores
}

fn is_faulty(code: &[IsaInstruction], _: &Target) -> bool {
    code.iter().zip(&code[1..]).any(|(store, next)| {
        is_among(store.mnemonic, &["buffer_store*", "tbuffer_store*"])
            && next.mnemonic.starts_with("v_")
            && store
                .registers(0)
                .zip(next.registers(0))
                .is_some_and(|(data, written)| data.count() > 2 && data.overlap(written))
    })
}

fn pause_after(store: Instruction) {
    let void = store.module().void_type();
    Builder::after(store).assembly(("s_nop 0", "v"), void, &[store.operand(0)]);
}
