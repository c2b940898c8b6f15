//! Barriers that only part of a work-group reaches.

use super::{
    Finding,
    bounds::{ids_at, launch_note},
    expressions::Expression,
    intervals::Operator::*,
    scope::{Device, Scope},
    walk::Visit,
    witness::find_witness,
};
use crate::mlir::Op;
use std::mem;

const BARRIERS: [&str; 4] = [
    "gpu.barrier",
    "amdgpu.lds_barrier",
    "rocdl.barrier",
    "rocdl.s.barrier",
];

/// Those of the kernel that is being walked, each with the condition for reaching it.
#[derive(Default)]
pub struct Barriers<'e>(Vec<(Op<'e>, Expression)>);

impl<'e> Barriers<'e> {
    pub fn note(&mut self, scope: &mut Scope, visit: &Visit<'_, 'e>) {
        // From MLIR 23 on, a barrier may be for one wave.
        let is_for_wave = || {
            visit
                .op
                .attribute("scope")
                .is_some_and(|it| it.text().contains("subgroup"))
        };
        let has_barriers = visit.op.name() == "gpu.all_reduce" && visit.op.has_attribute("uniform");
        if has_barriers || BARRIERS.contains(&visit.op.name()) && !is_for_wave() {
            let all = scope.extreme(Minimum, visit.guards.iter().copied().map(Some).collect());
            self.0.extend(all.map(|it| (visit.op, it)));
        }
    }

    pub fn check(&mut self, scope: &mut Scope<'_, 'e>, device: Device<'e>) -> Vec<Finding<'e>> {
        let barriers = mem::take(&mut self.0);
        let check = |&(op, is_reached): &(Op<'e>, Expression)| {
            let expressions = &mut scope.expressions;
            let parts = expressions.parts(&[is_reached]);
            parts
                .iter()
                .find(|&&it| expressions.as_variable(it) == Some(true))?;
            // A second work-item of the same group.
            let other = device
                .item
                .map(|it| expressions.variable(expressions.range(it).high + 1, true));
            let as_other = || device.item.into_iter().zip(other).collect();
            let mut conditions = vec![is_reached];
            for (id, size) in other.into_iter().zip(device.group_size) {
                conditions.extend(size.map(|size| expressions.binary(Less, id, size)));
            }
            let other_reaches = expressions.substitute(is_reached, as_other());
            conditions.push(expressions.not(other_reaches));
            let point = find_witness(expressions, &conditions)?;

            // The hardware counts arrivals, so the other may meet this one at a barrier of its own.
            for &(_, condition) in &barriers {
                let for_other = expressions.substitute(condition, as_other());
                if expressions.value_at(for_other, &point) > expressions.value_at(condition, &point)
                {
                    return None;
                }
            }
            let [one, other, group] =
                [device.item, other, device.group].map(|it| ids_at(scope, it, &point));
            let message = format!(
                "only part of the work-group reaches this barrier: in group {group}, work-item {one} does \
                 and {other} does not. Move the barrier out of the code that depends on the work-item"
            );
            Some(Finding {
                op,
                message,
                notes: Vec::from_iter(launch_note(scope, device, &point)),
            })
        };
        barriers.iter().filter_map(check).collect()
    }
}
