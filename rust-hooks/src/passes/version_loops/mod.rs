//! Keeps loops' accumulators in registers, behind a test that their buffers do not overlap.
//!
//! `linalg` lowers a reduction to a loop that loads and stores its result on each iteration, and
//! LLVM must leave that as it is, since the result may be one of the inputs. A nest with such
//! accumulators gets a test before it, and a copy of itself for when the test fails.
//!
//! The work is done on a simplified copy of the function, which is thrown away if it brings nothing.

mod accumulators;
mod candidates;
mod overlap;
mod plan;
mod promote;
mod ranges;

use crate::{
    analysis::{float_freedom::has_fixed_results, has_library_prefix},
    llvm::{Function, Loops, Machine, Module, Position},
    support::Result,
};
use std::collections::{BTreeMap, HashSet};

/// Brings loops into the form that LLVM's analyses understand. Its LICM also promotes what `noalias`
/// proves.
const SIMPLIFY: &str = "sroa,early-cse,simplifycfg,infer-address-spaces,\
    loop-mssa(loop-rotate,licm),loop-simplify,lcssa";

/// Returns the functions that it has changed, each with the number of nests that got a test.
pub fn run(
    module: &mut Module,
    machine: &mut Machine,
    spared: &HashSet<String>,
) -> Result<BTreeMap<String, u32>> {
    let mut originals = BTreeMap::new();
    for function in module.definitions().filter(|&it| is_worth_a_look(it)) {
        if !spared.contains(&function.name()) {
            originals.insert(function.copy().name(), function.name());
        }
    }
    module.run_function_passes(|it| originals.contains_key(&it.name()), SIMPLIFY, machine)?;

    let mut changed = BTreeMap::new();
    for (copy, name) in originals {
        let function = module
            .function(&copy)
            .expect("passes on a function keep it");
        if let Some(count) = rewrite(module, function) {
            module.replace_function(&name, &copy);
            changed.insert(name, count);
        } else {
            function.erase();
        }
    }
    let is_changed = |function: Function| changed.contains_key(&function.name());
    module.run_function_passes(is_changed, "mem2reg", machine)?;
    Ok(changed)
}

pub fn is_worth_a_look(function: Function) -> bool {
    let name = function.name();
    !name.is_empty()
        && !has_library_prefix(&name)
        && !function.has(Position::Function, "optnone")
        && candidates::may_have_accumulator(function)
        && has_fixed_results(function)
}

/// `None` if there is nothing to gain.
fn rewrite<'m>(module: &'m Module, function: Function<'m>) -> Option<u32> {
    let mut loops = Loops::of(function);
    let plans = plan::for_function(module, &loops);
    if plans.is_empty() {
        return None;
    }
    let mut count = 0;
    for plan in &plans {
        if let Some(test) = plan.test {
            loops.version(plan.header, test);
            count += 1;
        }
        for &(block, holds) in &plan.guards {
            block.fix_condition(holds);
        }
        if plan.stays_rolled
            && let Some(nest) = loops
                .around(plan.header)
                .filter(|it| !it.is_unrolling_decided())
        {
            nest.set_unroll_count(1);
        }
    }
    // Only now are the blocks around the loops settled.
    let accumulators = plans.into_iter().flat_map(|plan| plan.accumulators);
    let promotions: Vec<_> = accumulators
        .map(|it| promote::prepare(&loops, it))
        .collect();
    drop(loops);
    promote::apply(module, &promotions);
    Some(count)
}
