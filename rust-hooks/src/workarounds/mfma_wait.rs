//! The result of a 16-pass matrix instruction is ready after 20 wait states. LLVM looks back over
//! only 19, so it adds none where a use comes after exactly 19.

use super::tools::*;
use crate::{config::Target, support::reachable};

pub const WORKAROUND: Workaround = Workaround {
    name: "mfma-wait",
    reports: &[222040],
    versions: &[22, 23],
    chips: &["gfx950"],
    remedy: Remedy::Retry(Retry {
        suspects: |module| calls_to(module, INTRINSICS),
        is_faulty,
        rewrite: |call| wrap_result(call, |builder, it| through_assembly(builder, "s_nop 0", it)),
    }),
};

const INTRINSICS: &[&str] = &[
    "llvm.amdgcn.mfma.f32.32x32x4f16",
    "llvm.amdgcn.mfma.f32.32x32x4bf16.1k",
    "llvm.amdgcn.mfma.i32.32x32x4i8",
    "llvm.amdgcn.mfma.scale.f32.32x32x64.f8f6f4",
];
const ONE_TOO_FEW: u32 = 19;

fn is_faulty(code: &[IsaInstruction], _: &Target) -> bool {
    (0..code.len()).any(|index| has_16_passes(&code[index]) && is_used_too_soon(code, index))
}

fn has_16_passes(instruction: &IsaInstruction) -> bool {
    // With two formats of under eight bits, it takes half as long.
    let is_narrow = |field| {
        ["2", "3", "4"]
            .iter()
            .any(|it| instruction.modifiers.contains(&format!("{field}:{it}")))
    };
    instruction.mnemonic.contains("32x32x4_2b_")
        || instruction.mnemonic.ends_with("32x32x64_f8f6f4")
            && !(is_narrow("cbsz") && is_narrow("blgp"))
}

fn is_used_too_soon(code: &[IsaInstruction], product: usize) -> bool {
    let Some(result) = code[product].registers(0) else {
        return false;
    };
    let onward = |index, waited| {
        successors(code, index)
            .into_iter()
            .map(move |it| (it, waited))
    };
    let places = reachable(onward(product, 0), |(index, waited)| {
        let is_near = |&(_, waited): &(usize, u32)| waited <= ONE_TOO_FEW;
        onward(index, waited + code[index].wait_states()).filter(is_near)
    });
    places.into_iter().any(|(index, waited)| {
        // Another matrix instruction may take it as its accumulator sooner.
        let user = &code[index];
        let is_matrix = is_among(user.mnemonic, &["v_mfma*", "v_smfmac*"]);
        let operands = if is_matrix {
            1..3
        } else {
            0..user.operands.len()
        };
        waited == ONE_TOO_FEW
            && operands
                .filter_map(|it| user.registers(it))
                .any(|it| it.overlap(result))
    })
}
