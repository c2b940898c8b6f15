//! Conversions between float formats, in integer arithmetic.

use crate::{
    lowering::snippet::{Snippet, Val},
    mlir::Type,
};

/// Which codes of a format are not finite numbers.
#[derive(Clone, Copy, PartialEq)]
enum Specials {
    /// The highest exponent is for infinities and NaNs.
    Ieee,
    /// The highest magnitude is NaN.
    NanAtTop,
    /// What would be -0 is NaN.
    NanAtNegativeZero,
    None,
}

#[derive(Clone, Copy)]
pub struct Format {
    bits: i64,
    mantissa: i64,
    bias: i64,
    specials: Specials,
}

/// In the order of `arith`'s attribute.
#[derive(Clone, Copy, PartialEq)]
pub enum Rounding {
    NearestEven,
    Downward,
    Upward,
    TowardZero,
    NearestAway,
}

impl Format {
    /// That of a float with a sign, or of a vector's elements.
    pub fn of(ty: Type) -> Option<Self> {
        let (mantissa, bias, specials) = match ty.scalar().text() {
            "f64" => (52, 1023, Specials::Ieee),
            "f32" => (23, 127, Specials::Ieee),
            "bf16" => (7, 127, Specials::Ieee),
            "f16" => (10, 15, Specials::Ieee),
            "f8E5M2" => (2, 15, Specials::Ieee),
            "f8E4M3" => (3, 7, Specials::Ieee),
            "f8E3M4" => (4, 3, Specials::Ieee),
            "f8E4M3FN" => (3, 7, Specials::NanAtTop),
            "f8E5M2FNUZ" => (2, 16, Specials::NanAtNegativeZero),
            "f8E4M3FNUZ" => (3, 8, Specials::NanAtNegativeZero),
            "f8E4M3B11FNUZ" => (3, 11, Specials::NanAtNegativeZero),
            "f6E3M2FN" => (2, 3, Specials::None),
            "f6E2M3FN" => (3, 1, Specials::None),
            "f4E2M1FN" => (1, 1, Specials::None),
            _ => return None,
        };
        Some(Self {
            bits: ty.scalar().bits().into(),
            mantissa,
            bias,
            specials,
        })
    }

    pub fn smallest_normal(self) -> f64 {
        2f64.powi(1 - self.bias as i32)
    }

    /// All bits but the sign.
    fn magnitude_mask(self) -> i64 {
        i64::MAX >> (64 - self.bits)
    }

    /// The code of the largest finite number.
    fn largest(self) -> i64 {
        match self.specials {
            Specials::Ieee => self.magnitude_mask() - (1 << self.mantissa),
            Specials::NanAtTop => self.magnitude_mask() - 1,
            Specials::NanAtNegativeZero | Specials::None => self.magnitude_mask(),
        }
    }

    /// What too large a number becomes: an infinity, else a NaN, else the largest.
    fn overflow(self) -> i64 {
        self.largest() + i64::from(self.specials != Specials::None)
    }

    fn nan(self) -> i64 {
        match self.specials {
            Specials::Ieee => self.overflow() | 1 << (self.mantissa - 1),
            _ => self.overflow(),
        }
    }
}

/// A float of at most 8 bits, as an f32.
pub fn extend<'e>(s: &Snippet<'e>, value: Val<'e>, from: Format) -> Val<'e> {
    let code = s.resize(s.bits_of(value), 32);
    let magnitude = s.arith("andi", code, from.magnitude_mask());
    let aligned = s.arith("shli", magnitude, 23 - from.mantissa);
    let normal = s.arith("addi", aligned, (127 - from.bias) << 23);
    let unit = from.smallest_normal() / (1 << from.mantissa) as f64;
    let subnormal = s.arith("mulf", s.cast("uitofp", magnitude, "f32"), unit);
    let is_subnormal = s.compare("ult", magnitude, 1 << from.mantissa);
    let finite = s.select(is_subnormal, s.bits_of(subnormal), normal);

    let (infinity, nan) = (0x7F80_0000, 0x7FC0_0000);
    let is_finite = || s.compare("ule", magnitude, from.largest());
    let unsigned = match from.specials {
        Specials::Ieee => {
            let is_infinite = s.compare("eq", magnitude, from.overflow());
            let special = s.select(is_infinite, s.integer(code.ty, infinity), nan);
            s.select(is_finite(), finite, special)
        }
        Specials::NanAtTop => s.select(is_finite(), finite, nan),
        Specials::NanAtNegativeZero => s.select(s.compare("ne", code, from.nan()), finite, nan),
        Specials::None => finite,
    };
    let sign = s.arith("shli", s.arith("xori", code, magnitude), 32 - from.bits);
    s.cast("bitcast", s.arith("ori", unsigned, sign), "f32")
}

/// The bits of an f32 or an f64 in a narrower format, rounded once.
pub fn truncate<'e>(s: &Snippet<'e>, value: Val<'e>, to: Format, mode: Rounding) -> Val<'e> {
    let from = Format::of(value.ty).expect("it is an f32 or an f64");
    let bits = s.bits_of(value);
    let number = |value| s.integer(bits.ty, value);
    let magnitude = s.arith("andi", bits, from.magnitude_mask());
    let is_negative = s.compare("slt", bits, 0);
    // Subnormal numbers have the scale of exponent 1, without its leading bit.
    let exponent = s.arith("maxsi", s.arith("shrui", magnitude, from.mantissa), 1);
    let scale = s.arith("shli", s.arith("subi", exponent, 1), from.mantissa);
    let significand = s.arith("subi", magnitude, scale);

    // How far the exponent is above that of the smallest normal result.
    let above = s.arith("subi", exponent, from.bias - to.bias + 1);
    let dropped = s.arith(
        "subi",
        number(from.mantissa - to.mantissa),
        s.arith("minsi", above, 0),
    );
    let dropped = s.arith("minsi", dropped, from.mantissa + 2);
    let unit = s.arith("shli", number(1), dropped);
    let (half, almost_unit) = (s.arith("shrui", unit, 1), s.arith("subi", unit, 1));
    let goes_outward = match mode {
        Rounding::Downward => is_negative,
        Rounding::Upward => s.compare("sge", bits, 0),
        _ => s.integer(is_negative.ty, i64::from(mode != Rounding::TowardZero)),
    };
    let increment = match mode {
        Rounding::NearestEven => {
            let parity = s.arith("andi", s.arith("shrui", significand, dropped), 1);
            s.arith("addi", s.arith("subi", half, 1), parity)
        }
        Rounding::NearestAway => half,
        _ => s.select(goes_outward, almost_unit, 0),
    };
    // A carry out of the significand raises the exponent, as it should.
    let rounded = s.arith("shrui", s.arith("addi", significand, increment), dropped);
    let raised = s.arith("shli", s.arith("maxsi", above, 0), to.mantissa);
    let code = s.arith("addi", raised, rounded);

    let may_overflow = s.arith(
        "ori",
        goes_outward,
        s.compare("eq", magnitude, from.overflow()),
    );
    let limit = s.select(may_overflow, number(to.overflow()), to.largest());
    let is_number = s.compare("ule", magnitude, from.overflow());
    let code = s.select(is_number, s.arith("minui", code, limit), to.nan());
    let mut has_sign = is_negative;
    if to.specials == Specials::NanAtNegativeZero {
        has_sign = s.arith("andi", is_negative, s.compare("ne", code, 0));
    }
    let sign = s.select(has_sign, number(1 << (to.bits - 1)), 0);
    s.resize(s.arith("ori", code, sign), to.bits as u32)
}

/// An `f8E8M0FNU`, which is only an exponent, as an f32.
pub fn extend_exponent<'e>(s: &Snippet<'e>, value: Val<'e>) -> Val<'e> {
    let code = s.resize(s.bits_of(value), 32);
    // In an f32, the lowest is subnormal and the highest needs a mantissa to be a NaN.
    let is_ordinary = s.compare("ult", s.arith("subi", code, 1), 254);
    let aligned = s.arith("shli", code, 23);
    let bits = s.select(is_ordinary, aligned, s.arith("ori", aligned, 1 << 22));
    s.cast("bitcast", bits, "f32")
}

/// The bits of an f32's or an f64's magnitude as an `f8E8M0FNU`.
pub fn truncate_to_exponent<'e>(s: &Snippet<'e>, mut value: Val<'e>, mode: Rounding) -> Val<'e> {
    let truncates = matches!(mode, Rounding::Downward | Rounding::TowardZero);
    if !truncates {
        // The lowest result is a subnormal f32, whose bits round otherwise.
        value = s.cast("extf", value, "f64");
    }
    let from = Format::of(value.ty).expect("it is an f32 or an f64");
    let increment = match mode {
        Rounding::Downward | Rounding::TowardZero => 0,
        Rounding::NearestEven | Rounding::NearestAway => 1 << (from.mantissa - 1),
        Rounding::Upward => (1 << from.mantissa) - 1,
    };
    let magnitude = s.arith("andi", s.bits_of(value), from.magnitude_mask());
    let exponent = s.arith(
        "shrui",
        s.arith("addi", magnitude, increment),
        from.mantissa,
    );
    let (exponent, lowest) = (s.resize(exponent, 32), from.bias - 127);
    let mut highest = s.integer(exponent.ty, lowest + 255);
    if truncates {
        highest = s.select(
            s.compare("ugt", magnitude, from.largest()),
            highest,
            lowest + 254,
        );
    }
    let bounded = s.arith("minui", s.arith("maxui", exponent, lowest), highest);
    s.resize(s.arith("subi", bounded, lowest), 8)
}
