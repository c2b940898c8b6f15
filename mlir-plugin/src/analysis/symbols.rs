//! Which operation names which symbol. One walk answers all such questions.

use crate::mlir::Op;
use mlir_hsaco_core::internal::reachable;
use std::collections::HashMap;

pub struct Symbols<'e> {
    targets: HashMap<Op<'e>, Op<'e>>,
    users: HashMap<Op<'e>, Vec<Op<'e>>>,
    /// False if an operation of an unknown dialect may hide a use.
    is_complete: bool,
}

impl<'e> Symbols<'e> {
    /// Those of the root and of its `gpu.module`s.
    pub fn under(root: Op<'e>) -> Self {
        let mut symbols = Self {
            targets: HashMap::new(),
            users: HashMap::new(),
            is_complete: true,
        };
        let mut tables = root.body();
        // A kernel that is alone in its module has nothing there to name, and most are.
        let is_lone_kernel = |body: &[Op]| matches!(body, [only] if only.is_kernel());
        tables.retain(|it| it.name() == "gpu.module" && !is_lone_kernel(&it.body()));
        for table in tables.into_iter().chain([root]) {
            let uses = table.symbol_uses();
            symbols.is_complete &= uses.is_some();
            for (user, symbol) in uses.unwrap_or_default() {
                symbols.targets.insert(user, symbol);
                symbols.users.entry(symbol).or_default().push(user);
            }
        }
        symbols
    }

    /// The function, kernel or variable that it names.
    pub fn target(&self, user: Op<'e>) -> Option<Op<'e>> {
        self.targets.get(&user).copied()
    }

    /// `None` if there may be more.
    pub fn users(&self, symbol: Op<'e>) -> Option<&[Op<'e>]> {
        let users = self.users.get(&symbol).map_or(&[][..], Vec::as_slice);
        self.is_complete.then_some(users)
    }

    /// The function that it calls, if the program has its body.
    pub fn callee(&self, call: Op<'e>) -> Option<Op<'e>> {
        if call.name() != "func.call" {
            return None;
        }
        self.target(call).filter(|it| !it.block_starts().is_empty())
    }

    pub fn calls(&self, function: Op<'e>) -> Vec<Op<'e>> {
        let users = self.users.get(&function).into_iter().flatten().copied();
        users.filter(|it| it.name() == "func.call").collect()
    }

    /// Whether something other than its [calls](Self::calls) may run it.
    pub fn has_unknown_callers(&self, function: Op<'e>) -> bool {
        let are_calls =
            |users: &[Op]| !users.is_empty() && users.iter().all(|it| it.name() == "func.call");
        !function.is_private()
            || function.has_attribute("llvm.emit_c_interface")
            || !self.users(function).is_some_and(are_calls)
    }

    /// The operations of a function, and of all that it calls.
    pub fn operations_from(&self, function: Op<'e>) -> Vec<Op<'e>> {
        let mut operations = Vec::new();
        reachable([function], |function| {
            let own = function.nested();
            operations.extend(&own);
            own.into_iter().filter_map(|it| self.callee(it))
        });
        operations
    }
}
