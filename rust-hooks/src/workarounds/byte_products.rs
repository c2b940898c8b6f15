//! LLVM builds `v_dot4` from a sum of products of bytes, and checks too little. It takes any
//! operation for a link of the sum, some wider factors for bytes, and a 64-bit sum for a 32-bit one.

use super::tools::*;

pub const WORKAROUND: Workaround = Workaround {
    name: "byte-products",
    reports: &[198412, 216015],
    versions: &[22, 23],
    chips: &["gfx906", "gfx908", "gfx90a", "gfx94*", "gfx950", "gfx1*"],
    remedy: Remedy::hide(PRODUCTS, hide_misread_product),
};

const PRODUCTS: &[&str] = &["mul", "llvm.amdgcn.mul.u24", "llvm.amdgcn.mul.i24"];
/// `v_dot4` has four products, so a longer chain has no more links between two of them.
const MAX_LINKS: u32 = 3;

fn hide_misread_product<'m>(product: Instruction<'m>, context: &Context<'m>) {
    if !looks_like_byte_product(product, context) {
        return;
    }
    let sums = sums_above(product, context, MAX_LINKS);
    let is_inexact = !(is_byte(context.bits(product, 0)) && is_byte(context.bits(product, 1)));
    let is_misread = |sum: Instruction<'m>| {
        let is_unfit = is_inexact || sum.ty().lane_bits() > 32 || sum.is_a(LLVMGetElementPtr);
        is_unfit && count_products(*sum, context, MAX_LINKS) > 1
    };
    if sums.into_iter().any(is_misread) || is_under_false_link(product, context) {
        wrap_result(product, hidden);
    }
}

/// Whether it feeds another operation than a sum, whose result is added to a product of bytes.
fn is_under_false_link<'m>(product: Instruction<'m>, context: &Context<'m>) -> bool {
    let is_false_link = |user: &Instruction<'m>| {
        !user.is_a(LLVMPHI) && !is_sum(*user) && !keeps_value(*user, context)
    };
    let mut links = users_of(*product, |it| keeps_value(it, context));
    links.retain(is_false_link);
    // Two instructions may be one operation to selection, as a comparison and a select are.
    let further: Vec<_> = links.iter().flat_map(|it| it.consumers()).collect();
    links.extend(further.into_iter().filter(is_false_link));
    let mut sums = links
        .into_iter()
        .flat_map(|it| sums_above(it, context, MAX_LINKS));
    sums.any(|sum| count_products(*sum, context, MAX_LINKS) > 0)
}

fn is_byte(bits: BitFacts) -> bool {
    bits.unsigned() <= 8 || bits.signed() <= 8
}

fn looks_like_byte_product<'m>(product: Instruction<'m>, context: &Context<'m>) -> bool {
    let factors = [0, 1].map(|index| product.operand(index));
    let is_byte_like =
        |factor| has_untraced_second_byte(factor) || is_byte(context.facts().bits(factor, product));
    // Selection moves a shift from a factor to the product, where it is a false link.
    let is_shift = |it: Instruction| it.is_a(LLVMShl) && it.operand(1).is_constant();
    let looks_like_byte = |factor| is_byte_like(factor) || is_byte_like(strip(factor, is_shift));
    !factors.iter().any(|it| it.is_constant()) && factors.into_iter().all(looks_like_byte)
}

/// LLVM takes a factor for a byte if it can trace the lowest byte, and finds no second one.
fn has_untraced_second_byte(factor: Value) -> bool {
    let sources = sources_of(factor, |it| is_resize(*it) || is_move(*it)).into_iter();
    sources
        .filter_map(Value::as_instruction)
        .any(hides_second_byte)
}

fn hides_second_byte(maker: Instruction) -> bool {
    let is_extended = || {
        let sources = sources_of(maker.operand(0), |it| is_resize(*it) || it.is_a(LLVMLShr));
        sources.into_iter().any(|it| match it.op() {
            Some(LLVMSExt) => it.operand(0).ty().lane_bits() < 32,
            op => op == Some(LLVMAShr),
        })
    };
    match maker.op() {
        Some(LLVMAnd) => has_constant_lane(maker.operand(1), |mask| {
            mask & 0xFF == 0xFF && (mask & 0xFF00 != 0xFF00 || is_extended())
        }),
        Some(LLVMURem) => has_constant_lane(maker.operand(1), |divisor| {
            divisor.is_power_of_two() && (0x200..0x10000).contains(&divisor)
        }),
        Some(LLVMLShr | LLVMAShr) => {
            has_constant_lane(maker.operand(1), |bits| bits % 8 == 0) && is_extended()
        }
        Some(LLVMOr) => !maker.operand(1).is_constant(),
        Some(LLVMZExt) => (9..16).contains(&maker.operand(0).ty().lane_bits()) || is_extended(),
        _ => false,
    }
}

fn is_sum(instruction: Instruction) -> bool {
    is_kind(
        *instruction,
        &["add", "getelementptr", "llvm.vector.reduce.add"],
    )
}

/// Whether selection drops it, or makes no operation of two operands of it.
fn keeps_value<'m>(instruction: Instruction<'m>, context: &Context<'m>) -> bool {
    let is_narrow = || instruction.operand(0).ty().lane_bits() < 32;
    match instruction.op() {
        Some(LLVMZExt) if is_narrow() => fits(instruction, context, BitFacts::unsigned),
        Some(LLVMSExt) if is_narrow() => fits(instruction, context, BitFacts::signed),
        _ => is_resize(*instruction) || is_move(*instruction),
    }
}

/// Whether the operand of an extension is a product that cannot wrap.
fn fits<'m>(extension: Instruction<'m>, context: &Context<'m>, bits: fn(BitFacts) -> u32) -> bool {
    as_op(extension.operand(0), LLVMMul).is_some_and(|product| {
        bits(context.bits(product, 0)) + bits(context.bits(product, 1)) <= product.ty().lane_bits()
    })
}

fn sums_above<'m>(
    term: Instruction<'m>,
    context: &Context<'m>,
    links: u32,
) -> Vec<Instruction<'m>> {
    let mut sums = users_of(*term, |it| keeps_value(it, context));
    sums.retain(|&it| is_sum(it));
    if links > 1 {
        let higher = sums
            .iter()
            .flat_map(|&it| sums_above(it, context, links - 1));
        sums = sums.iter().copied().chain(higher).collect();
    }
    sums
}

/// How many of a sum's terms look like products of bytes.
fn count_products<'m>(term: Value<'m>, context: &Context<'m>, links: u32) -> u32 {
    let sources = sources_of(term, |it| keeps_value(it, context));
    let mut count = 0;
    for source in sources.into_iter().filter_map(Value::as_instruction) {
        if is_kind(*source, PRODUCTS) {
            count += u32::from(looks_like_byte_product(source, context));
        } else if links > 0 && is_sum(source) {
            let terms = source.operands();
            let inner: u32 = terms.map(|it| count_products(it, context, links - 1)).sum();
            // A reduction adds all lanes of its one operand.
            count += if source.is_call() { 2 * inner } else { inner };
        }
    }
    count
}
