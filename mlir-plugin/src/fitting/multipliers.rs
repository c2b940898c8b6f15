//! Division as a product and a shift, after Granlund and Montgomery. It is exact for every value.
//!
//! For N bits and a divisor `d`, the shift is `l = ceil(log2 d)`.

use crate::lowering::{Snippet, Val};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Range {
    /// Any N bits. The multiplier is `2^(N+l) / d + 1`, without its top bit.
    Unsigned,
    /// At most `2^(N-1)`, as a signed number's magnitude is. The multiplier is `2^(N-1+l) / d`,
    /// rounded up.
    Magnitude,
}

pub struct Multiplier<'e> {
    pub factor: Val<'e>,
    /// Of the same type.
    pub shift: Val<'e>,
}

impl<'e> Multiplier<'e> {
    /// The host's part. It divides by nothing, and takes a zero for a one.
    pub fn compute(s: &Snippet<'e>, divisor: Val<'e>, range: Range) -> Self {
        let (ty, bits) = (divisor.ty, i64::from(divisor.ty.bits()));
        // The kernel may never use it, and then it may be poison.
        let divisor = s.emit(ty, format!("llvm.freeze {divisor} : {ty}"));
        let divisor = match range {
            Range::Unsigned => divisor,
            Range::Magnitude => magnitude(s, divisor),
        };
        let divisor = s.arith("maxui", divisor, 1);
        let zeros = s.math("ctlz", &[s.arith("subi", divisor, 1)]);
        let shift = s.arith("subi", s.integer(ty, bits), zeros);

        // `2^l / d` is 1, with this remainder. Long division gives the bits after that 1.
        let wide = |value| s.resize(value, 2 * ty.bits());
        let power = s.arith("shli", wide(s.integer(ty, 1)), wide(shift));
        let remainder = s.arith("subi", power, wide(divisor));
        let (first, steps) = match range {
            Range::Unsigned => (0, bits),
            Range::Magnitude => (1, bits - 1),
        };
        let start = [s.integer(ty, first), remainder];
        let end = s.for_loop(s.index(0), s.index(steps), &start, |_, carried| {
            let doubled = s.arith("shli", carried[1], 1);
            let fits = s.compare("uge", doubled, wide(divisor));
            let quotient = s.arith(
                "ori",
                s.arith("shli", carried[0], 1),
                s.resize(fits, ty.bits()),
            );
            vec![
                quotient,
                s.select(fits, s.arith("subi", doubled, wide(divisor)), doubled),
            ]
        });
        let rounding = match range {
            Range::Unsigned => s.integer(ty, 1),
            Range::Magnitude => s.resize(s.compare("ne", end[1], 0), ty.bits()),
        };
        Self {
            factor: s.arith("addi", end[0], rounding),
            shift,
        }
    }

    /// The kernel's part.
    pub fn divide(&self, s: &Snippet<'e>, dividend: Val<'e>, range: Range) -> Val<'e> {
        let bits = dividend.ty.scalar().bits();
        let wide = |value| s.resize(value, 2 * bits);
        let product = s.arith("muli", wide(dividend), wide(self.factor));
        let top = |dropped: u32| s.resize(s.arith("shrui", product, i64::from(dropped)), bits);
        if range == Range::Magnitude {
            return s.arith("shrui", top(bits - 1), self.shift);
        }
        // The multiplier's top bit adds the dividend. Halving first keeps that sum in N bits.
        let (high, halving) = (top(bits), s.arith("minui", self.shift, 1));
        let half = s.arith("shrui", s.arith("subi", dividend, high), halving);
        s.arith(
            "shrui",
            s.arith("addi", high, half),
            s.arith("subi", self.shift, halving),
        )
    }
}

/// All ones for a negative number, and zero for another.
pub fn sign<'e>(s: &Snippet<'e>, value: Val<'e>) -> Val<'e> {
    s.arith("shrsi", value, i64::from(value.ty.scalar().bits() - 1))
}

pub fn negate_if<'e>(s: &Snippet<'e>, value: Val<'e>, sign: Val<'e>) -> Val<'e> {
    s.arith("subi", s.arith("xori", value, sign), sign)
}

pub fn magnitude<'e>(s: &Snippet<'e>, value: Val<'e>) -> Val<'e> {
    negate_if(s, value, sign(s, value))
}
