//! Questions about a `gpu.module` and those around it.

use super::{
    bridge::{self, Sink, Text, collect},
    handles::{Context, GpuModule, Location, Op},
};
use mlir_hsaco_core::internal::stated_chip;

/// What may be known of a module that another thread's pass may be changing.
pub struct Sibling<'c> {
    pub location: Location<'c>,
    pub address: usize,
}

impl<'c> GpuModule<'c> {
    pub fn context(self) -> Context<'c> {
        self.operation().context()
    }

    pub fn location(self) -> Location<'c> {
        self.operation().location()
    }

    /// Its symbol, after those of the modules that it is nested in.
    pub fn name(self) -> String {
        let operation = self.operation();
        // SAFETY: this reads the operation and its parents, which MLIR lets even a nested pass do.
        let query = |sink: Sink<_>| unsafe { bridge::mlirHsacoListSymbolPath(operation, sink) };
        let mut path = collect(query, Text::to_string_lossy);
        path.reverse();
        path.join(".")
    }

    /// The chip that its triple or its functions state.
    pub fn stated_chip(self) -> Option<String> {
        let (module, mut marks) = (Op::lend(self.operation()), Vec::new());
        for function in module.body().into_iter().filter(|it| !it.body().is_empty()) {
            let mark = function
                .attribute("target_cpu")
                .or_else(|| function.passed_through("target-cpu"));
            marks.extend(mark.map(|it| it.string().to_owned()));
        }
        stated_chip(&[module.string("llvm.target_triple")], &marks)
    }

    /// The first module in its block that has the same targets, which may be itself.
    pub fn first_with_same_targets(self) -> Sibling<'c> {
        // SAFETY: the type proves that this is a `gpu.module`. A nested pass may not add or remove
        // its siblings, and of them this reads only the targets, which compiling leaves alone.
        let first = unsafe { bridge::mlirHsacoFirstModuleLike(self) };
        Sibling {
            location: first.location(),
            address: first.operation().address(),
        }
    }
}
