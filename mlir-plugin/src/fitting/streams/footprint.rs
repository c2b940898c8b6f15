//! What an operation of the host's code reads and writes, on the host or on the device.

use crate::{
    analysis::{
        Analyses, KernelEffects, LaunchSite, Origin, is_plain_flow, may_overlap, strip_views,
    },
    mlir::{Op, Value},
};
use std::collections::{HashMap, HashSet};

#[derive(Clone, Default, PartialEq)]
pub struct Footprint<'e> {
    /// What is written is here too.
    accessed: HashSet<Origin<'e>>,
    written: HashSet<Origin<'e>>,
}

impl<'e> Footprint<'e> {
    pub fn of_writes(origins: impl IntoIterator<Item = Origin<'e>>) -> Self {
        let written: HashSet<_> = origins.into_iter().collect();
        Self {
            accessed: written.clone(),
            written,
        }
    }

    /// Returns whether it has grown.
    pub fn add(&mut self, other: &Self) -> bool {
        let before = (self.accessed.len(), self.written.len());
        self.accessed.extend(&other.accessed);
        self.written.extend(&other.written);
        before != (self.accessed.len(), self.written.len())
    }

    pub fn conflicts_with(&self, other: &Self) -> bool {
        may_overlap(&self.written, &other.accessed) || may_overlap(&self.accessed, &other.written)
    }
}

/// In terms of values, so that a function's can be applied to each call's own operands.
#[derive(Clone, Default)]
pub struct Effects<'e> {
    /// Each buffer, and whether it is written.
    buffers: HashSet<(Value<'e>, bool)>,
    /// What kernels reach by themselves, and `Unknown` for what cannot be followed.
    others: Footprint<'e>,
    pub prints: bool,
    /// Such code may look at anything, choose another device or never return.
    pub runs_unknown_code: bool,
}

impl<'e> Effects<'e> {
    fn unknown() -> Self {
        Self {
            runs_unknown_code: true,
            ..Self::default()
        }
    }

    fn add(&mut self, other: &Self) {
        self.buffers.extend(&other.buffers);
        self.others.add(&other.others);
        self.prints |= other.prints;
        self.runs_unknown_code |= other.runs_unknown_code;
    }

    fn access(&mut self, buffer: Value<'e>, is_write: bool) {
        self.buffers.insert((strip_views(buffer), is_write));
    }

    pub fn footprint(&self, analyses: &Analyses<'e>) -> Footprint<'e> {
        let mut footprint = self.others.clone();
        for &(buffer, is_write) in &self.buffers {
            let origins = analyses.origins.of(buffer);
            footprint.accessed.extend(origins.iter());
            if is_write {
                footprint.written.extend(origins.iter());
            }
        }
        footprint
    }
}

/// A longer chain of calls counts as unknown code, which bounds the stack.
pub const MAX_DEPTH: usize = 100;

pub struct EffectFinder<'a, 'e> {
    analyses: &'a Analyses<'e>,
    functions: HashMap<Op<'e>, Effects<'e>>,
    kernels: HashMap<Op<'e>, KernelEffects<'e>>,
    depth: usize,
}

impl<'a, 'e> EffectFinder<'a, 'e> {
    pub fn new(analyses: &'a Analyses<'e>) -> Self {
        Self {
            analyses,
            functions: HashMap::new(),
            kernels: HashMap::new(),
            depth: 0,
        }
    }

    /// Those of the operations in it too.
    pub fn effects(&mut self, op: Op<'e>) -> Effects<'e> {
        let mut effects = Effects::default();
        for op in op
            .nested()
            .into_iter()
            .chain([op])
            .filter(|it| !it.is_function())
        {
            self.add_own(op, &mut effects);
        }
        effects
    }

    fn add_own(&mut self, op: Op<'e>, effects: &mut Effects<'e>) {
        if let Some(callee) = self.analyses.symbols.callee(op) {
            return self.add_call(op, callee, effects);
        }
        match op.name() {
            _ if is_plain_flow(op) => {}
            "gpu.wait" | "scf.parallel" | "scf.reduce" | "affine.parallel" | "vector.mask" => {}
            "gpu.launch_func" => self.add_launch(op, effects),
            "gpu.alloc" => effects.access(op.results()[0], true),
            "gpu.host_register" | "gpu.host_unregister" => effects.access(op.operand(0), true),
            "vector.print" => effects.prints = true,
            // It may end the process, and a kernel that has output counts as writing anything.
            "cf.assert" => _ = effects.others.accessed.insert(Origin::Allocation(op)),
            // An atomic may tell another thread that the work is done.
            name if name.contains("atomic") || name == "llvm.cmpxchg" => {
                effects.runs_unknown_code = true
            }
            _ => match op.accesses() {
                Some(accesses) => accesses
                    .into_iter()
                    .for_each(|(it, is_write)| effects.access(it, is_write)),
                None => effects.runs_unknown_code = true,
            },
        }
    }

    fn add_call(&mut self, call: Op<'e>, callee: Op<'e>, effects: &mut Effects<'e>) {
        if !self.functions.contains_key(&callee) {
            // This is what a recursive call finds.
            self.functions.insert(callee, Effects::unknown());
            if self.depth < MAX_DEPTH {
                self.depth += 1;
                let own = self.effects(callee);
                self.depth -= 1;
                self.functions.insert(callee, own);
            }
        }
        let mut own = self.functions[&callee].clone();
        for (buffer, is_write) in std::mem::take(&mut own.buffers) {
            match buffer.as_parameter() {
                Some((function, index)) if function == callee => {
                    effects.access(call.operand(index), is_write)
                }
                _ => effects.access(buffer, is_write),
            }
        }
        effects.add(&own);
    }

    fn add_launch(&mut self, launch: Op<'e>, effects: &mut Effects<'e>) {
        let anything = Footprint::of_writes([Origin::Unknown]);
        let Some(kernel) = self
            .analyses
            .symbols
            .target(launch)
            .filter(|it| it.name() == "gpu.func")
        else {
            effects.others.add(&anything);
            return;
        };
        let own = self
            .kernels
            .entry(kernel)
            .or_insert_with(|| KernelEffects::of(kernel, self.analyses));
        let arguments = LaunchSite::of(launch).arguments;
        if own.is_opaque() || own.has_output || arguments.len() != kernel.parameters().len() {
            effects.others.add(&anything);
        }
        for (parameter, argument) in kernel.parameters().into_iter().zip(arguments) {
            if own.accesses(parameter) {
                effects.access(argument, own.writes(parameter));
            }
        }
        // The variables of its module, which an asynchronous launch may share.
        if own
            .accessed
            .iter()
            .any(|it| matches!(it, Origin::Global(_)))
        {
            let module = kernel.parent().expect("a kernel is in a module");
            effects
                .others
                .add(&Footprint::of_writes([Origin::Allocation(module)]));
        }
    }
}
