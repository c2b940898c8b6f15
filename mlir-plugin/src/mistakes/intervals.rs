//! Integer arithmetic on ranges. On single values it is exact, and wraps round as the program does.

#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Interval {
    pub low: i128,
    pub high: i128,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Toward zero.
    Divide,
    FloorDivide,
    CeilingDivide,
    Minimum,
    Maximum,
    And,
    Or,
    Xor,
    /// These two give 0 or 1.
    Less,
    Equal,
}

impl Interval {
    /// More than any type holds.
    const ANY: Self = Self::new(-(1 << 100), 1 << 100);

    pub const fn new(low: i128, high: i128) -> Self {
        Self { low, high }
    }

    pub const fn point(value: i128) -> Self {
        Self::new(value, value)
    }

    pub fn as_point(self) -> Option<i128> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn union(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    /// What its low bits are, as a signed or an unsigned number.
    pub fn wrap(self, bits: u32, is_signed: bool) -> Self {
        let (count, least) = (
            1i128 << bits,
            if is_signed { -(1i128 << (bits - 1)) } else { 0 },
        );
        let turns = |value: i128| (value - least).div_euclid(count);
        if self == Self::ANY || turns(self.low) != turns(self.high) {
            return Self::new(least, least + count - 1);
        }
        let shift = turns(self.low) * count;
        Self::new(self.low - shift, self.high - shift)
    }

    pub fn apply(self, operator: Operator, other: Self) -> Self {
        use Operator::*;
        let truth = |must: bool, may: bool| Self::new(must.into(), may.into());
        let has_zero = other.low <= 0 && 0 <= other.high;
        match operator {
            Add => Self::new(self.low + other.low, self.high + other.high),
            Subtract => Self::new(self.low - other.high, self.high - other.low),
            Multiply => self.at_corners(other, i128::checked_mul),
            Divide | FloorDivide | CeilingDivide if has_zero => Self::ANY,
            Divide => self.at_corners(other, |a, b| Some(a / b)),
            FloorDivide => self.at_corners(other, |a, b| Some(floor(a, b))),
            CeilingDivide => self.at_corners(other, |a, b| Some(-floor(-a, b))),
            Minimum => Self::new(self.low.min(other.low), self.high.min(other.high)),
            Maximum => Self::new(self.low.max(other.low), self.high.max(other.high)),
            And | Or | Xor => self.bitwise(operator, other),
            Less => truth(self.high < other.low, self.low < other.high),
            Equal => {
                let overlap = self.low <= other.high && other.low <= self.high;
                truth(self == other && self.as_point().is_some(), overlap)
            }
        }
    }

    /// For an operation that is monotonic in each operand.
    fn at_corners(self, other: Self, operation: fn(i128, i128) -> Option<i128>) -> Self {
        let mut all: Option<Self> = None;
        for left in [self.low, self.high] {
            for right in [other.low, other.high] {
                let Some(result) = operation(left, right).filter(|it| it.abs() < 1 << 126) else {
                    return Self::ANY;
                };
                all = Some(all.map_or(Self::point(result), |it| it.union(Self::point(result))));
            }
        }
        all.unwrap_or(Self::ANY)
    }

    fn bitwise(self, operator: Operator, other: Self) -> Self {
        if let (Some(left), Some(right)) = (self.as_point(), other.as_point()) {
            return Self::point(match operator {
                Operator::And => left & right,
                Operator::Or => left | right,
                _ => left ^ right,
            });
        }
        if self.low < 0 || other.low < 0 {
            return Self::ANY;
        }
        let ones = (self.high.max(other.high) as u128 + 1).next_power_of_two() as i128 - 1;
        match operator {
            Operator::And => Self::new(0, self.high.min(other.high)),
            Operator::Or => Self::new(self.low.max(other.low), ones),
            _ => Self::new(0, ones),
        }
    }
}

fn floor(dividend: i128, divisor: i128) -> i128 {
    (dividend * divisor.signum()).div_euclid(divisor.abs())
}

#[cfg(test)]
mod tests {
    use super::{Interval, Operator::*};

    #[test]
    fn a_range_holds_the_result_for_each_of_its_points() {
        let ranges = || (-5..5).flat_map(|low| (low..5).map(move |high| Interval::new(low, high)));
        let points = |range: Interval| (range.low..=range.high).map(Interval::point);
        let operators = [
            Add,
            Subtract,
            Multiply,
            Divide,
            FloorDivide,
            CeilingDivide,
            Minimum,
            Maximum,
            And,
            Or,
            Xor,
            Less,
            Equal,
        ];
        for operator in operators {
            for (left, right) in ranges().flat_map(|left| ranges().map(move |right| (left, right)))
            {
                let whole = left.apply(operator, right).wrap(3, true);
                for (a, b) in points(left).flat_map(|a| points(right).map(move |b| (a, b))) {
                    let one = a.apply(operator, b).wrap(3, true);
                    assert_eq!(whole.union(one), whole, "{operator:?} {left:?} {right:?}");
                }
            }
        }
        assert_eq!(
            Interval::point(-7).apply(FloorDivide, Interval::point(2)),
            Interval::point(-4)
        );
        assert_eq!(Interval::point(-1).wrap(8, false), Interval::point(255));
    }
}
