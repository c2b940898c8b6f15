//! The fitting of one kernel, from top to bottom.

use super::{
    Fitting, aliasing, divisions, exactness, ids,
    second_form::SecondForm,
    signature::{Argument, Signature},
};
use crate::{
    analysis::{Field, KernelEffects, LaunchSite},
    compile::ArgumentSources,
    lowering::{Snippet, Val, list},
    mlir::{Attribute, Op, Value},
};
use mlir_hsaco_core::internal::HAS_FOLDED_ARGUMENTS;

pub fn fit(fitting: &Fitting, sources: &mut ArgumentSources) {
    let (kernel, editor) = (fitting.kernel, fitting.lowering.editor());
    let effects = KernelEffects::of(kernel, &fitting.analyses);
    let mut arguments = constants_of_arguments(fitting);
    // What the optimiser is told must not change how it rounds.
    let may_optimize = exactness::has_fixed_results(fitting, &arguments);
    if may_optimize {
        aliasing::mark_distinct(fitting, &effects, &mut arguments);
        ids::bound(fitting);
        divisions::use_multipliers(fitting, &mut arguments);
        if arguments.iter().any(Argument::has_launch_constants) {
            mark_as_folded(fitting);
        }
    } else {
        arguments.iter_mut().for_each(Argument::forget_constants);
    }
    erase_dead_code(fitting);

    let signature = Signature::new(fitting, kernel, &arguments, false);
    let wants_second_form = may_optimize && fitting.options.opt_level() == 3;
    let second_form = wants_second_form
        .then(|| SecondForm::new(fitting, &effects, &arguments, &signature))
        .flatten();
    signature.apply(fitting);

    for (number, launch) in fitting.launches.iter().enumerate() {
        let Some(second) = &second_form else {
            let mut groups = launch.op.operand_groups();
            groups[LaunchSite::ARGUMENTS] = fitting
                .lowering
                .insert(launch.op, |s| signature.operands(s, number));
            editor.change_operands(launch.op, &groups, &[]);
            continue;
        };
        let results = fitting.lowering.insert(launch.op, |s| {
            s.if_else(
                second.test(s, fitting, number),
                || relaunch(s, second.kernel, second.signature.operands(s, number)),
                || relaunch(s, kernel, signature.operands(s, number)),
            )
        });
        editor.replace(launch.op, &results);
    }

    let original = sources.of(kernel).to_vec();
    sources.set(kernel, signature.sources(&original));
    if let Some(second) = second_form {
        sources.set(second.kernel, second.signature.sources(&original));
    }
}

fn constants_of_arguments<'e>(fitting: &Fitting<'e, '_>) -> Vec<Argument<'e>> {
    let (constants, mut arguments) = (&fitting.analyses.constants, Vec::new());
    for (index, parameter) in fitting.kernel.parameters().into_iter().enumerate() {
        let passed = |launch: &LaunchSite<'e>| launch.arguments[index];
        let mut argument = Argument::new(fitting.launches.iter().map(passed).collect());
        if parameter.ty().is_memref() {
            for field in Field::all(parameter.ty().rank()) {
                let number = fitting.common(|it| constants.field(passed(it), field));
                argument.fields.extend(number.map(|it| (field, it)));
            }
        } else {
            let constant = fitting.common(|it| constants.scalar(passed(it)));
            argument.constant = constant.filter(|&it| may_fold(parameter, it));
        }
        arguments.push(argument);
    }
    arguments
}

/// The kernel then need not be right for its constants, since it may never run.
fn mark_as_folded(fitting: &Fitting) {
    let (kernel, editor) = (fitting.kernel, fitting.lowering.editor());
    let own = kernel
        .attribute(Op::PASSTHROUGH)
        .map_or(Vec::new(), |it| it.elements());
    let mark = format!("[\"{HAS_FOLDED_ARGUMENTS}\", \"true\"]");
    let all = own.iter().map(|it| it.text()).chain([&*mark]);
    editor.set_attribute(kernel, Op::PASSTHROUGH, &format!("[{}]", list(all)));
}

/// LLVM drops a product by 1 or a sum with 0, though the instruction would have changed a NaN.
fn may_fold(parameter: Value, constant: Attribute) -> bool {
    let is_ordinary = |it: f64| it.is_finite() && it != 0.0 && it.abs() != 1.0;
    !parameter.ty().has_signedness() && constant.as_float().is_none_or(is_ordinary)
}

/// So that an argument that only dead code reads is not passed.
fn erase_dead_code(fitting: &Fitting) {
    for op in fitting.kernel.nested().into_iter().rev() {
        let is_unused =
            |results: &[Value]| !results.is_empty() && results.iter().all(|it| !it.has_users());
        if is_unused(&op.results()) && op.block_starts().is_empty() && op.has_no_effects() {
            fitting.lowering.editor().erase(op);
        }
    }
}

/// The snippet's launch again, with another kernel and other arguments.
fn relaunch<'e>(s: &Snippet<'e>, kernel: Op<'e>, arguments: Vec<Val<'e>>) -> Vec<Val<'e>> {
    let mut groups: Vec<_> =
        s.op.operand_groups()
            .iter()
            .map(|it| s.inputs(it))
            .collect();
    groups[LaunchSite::ARGUMENTS] = arguments;
    let name = |op: Op<'e>| op.attribute("sym_name").expect("it is a symbol").text();
    let module = kernel.parent().expect("a kernel is in a module");
    let changes = [
        ("kernel", format!("@{}::@{}", name(module), name(kernel))),
        (
            "operandSegmentSizes",
            format!("array<i32: {}>", list(groups.iter().map(Vec::len))),
        ),
    ];
    s.repeat_with(s.op, &groups.concat(), &s.op.result_types(), &changes)
}
