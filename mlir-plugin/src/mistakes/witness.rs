//! Looks for ids and loop counters at which some conditions all hold, by halving their ranges.

use super::{
    expressions::{Expression, Expressions, Ranges},
    intervals::Interval,
};

/// After so many sets of ranges, the search ends without a proof.
const MAX_STEPS: u32 = 300;

/// Each range of the result is one value. The condition that is least likely to hold comes last.
pub fn find_witness(expressions: &Expressions, conditions: &[Expression]) -> Option<Ranges> {
    if conditions.iter().any(|&it| expressions.range(it).high == 0) {
        return None;
    }
    let parts = expressions.parts(conditions);
    let mut variables_of = Vec::new();
    for &condition in conditions {
        let mut variables = expressions.parts(&[condition]);
        variables.retain(|&it| expressions.as_variable(it).is_some());
        // A group's id moves an index further than an item's does, so it settles more.
        variables.sort_by_key(|&it| expressions.as_variable(it));
        variables_of.push(variables);
    }

    let whole = variables_of
        .iter()
        .flatten()
        .map(|&it| (it, expressions.range(it)));
    let mut pending: Vec<Ranges> = vec![whole.collect()];
    for _ in 0..MAX_STEPS {
        let mut ranges = pending.pop()?;
        let truths: Vec<_> = conditions
            .iter()
            .copied()
            .map(expressions.evaluate(&parts, &ranges))
            .collect();
        if truths.iter().any(|it| it.high == 0) {
            continue;
        }
        let Some(open) = truths.iter().rposition(|it| it.low == 0) else {
            ranges.values_mut().for_each(|it| it.high = it.low);
            return Some(ranges);
        };
        // A division by zero leaves a condition open even at one point.
        let Some(&variable) = variables_of[open]
            .iter()
            .find(|it| ranges[it].as_point().is_none())
        else {
            continue;
        };
        let Interval { low, high } = ranges[&variable];
        let middle = low + (high - low) / 2;
        for half in [Interval::new(middle + 1, high), Interval::new(low, middle)] {
            ranges.insert(variable, half);
            pending.push(ranges.clone());
        }
    }
    None
}
