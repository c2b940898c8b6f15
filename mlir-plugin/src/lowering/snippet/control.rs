//! Branches and loops in a snippet.

use super::{Snippet, Val, list, parameters, typed_list, types_of};
use crate::mlir::Type;

/// `%a = %x, %b = %y`.
fn bindings(names: &[Val], values: &[Val]) -> String {
    let pairs = names.iter().zip(values);
    list(pairs.map(|(name, value)| format!("{name} = {value}")))
}

impl<'e> Snippet<'e> {
    /// The text that `write` adds, apart from the rest.
    fn apart<T>(&self, write: impl FnOnce() -> T) -> (String, T) {
        let outer = self.body.take();
        let result = write();
        (self.body.replace(outer), result)
    }

    /// A region that yields what `write` gives.
    fn region(&self, write: impl FnOnce() -> Vec<Val<'e>>) -> (String, Vec<Type<'e>>) {
        let (body, yielded) = self.apart(write);
        let region = format!("{{\n{body}scf.yield {}\n}}", typed_list(&yielded));
        (region, types_of(&yielded))
    }

    pub fn if_then(&self, condition: Val<'e>, then: impl FnOnce()) {
        let (body, ()) = self.apart(then);
        self.run(format!("scf.if {condition} {{\n{body}}}"));
    }

    pub fn if_else(
        &self,
        condition: Val<'e>,
        then: impl FnOnce() -> Vec<Val<'e>>,
        otherwise: impl FnOnce() -> Vec<Val<'e>>,
    ) -> Vec<Val<'e>> {
        let ((then, types), (otherwise, _)) = (self.region(then), self.region(otherwise));
        let results = list(&types);
        let text = format!("scf.if {condition} -> ({results}) {then} else {otherwise}");
        self.emit_all(&types, text)
    }

    /// Counts in ones. `body` gets the counter and the carried values, and gives the next ones.
    pub fn for_loop(
        &self,
        start: Val<'e>,
        end: Val<'e>,
        initial: &[Val<'e>],
        body: impl FnOnce(Val<'e>, &[Val<'e>]) -> Vec<Val<'e>>,
    ) -> Vec<Val<'e>> {
        let (step, counter) = (self.index(1), self.new_value(start.ty));
        let carried = self.new_values(&types_of(initial));
        let (region, types) = self.region(|| body(counter, &carried));
        let mut head = format!("scf.for {counter} = {start} to {end} step {step}");
        if !initial.is_empty() {
            let bindings = bindings(&carried, initial);
            head += &format!(" iter_args({bindings}) -> ({})", list(&types));
        }
        self.emit_all(&types, format!("{head} {region}"))
    }

    /// Runs `body` at least once. It gives whether to go on, and the next carried values.
    pub fn do_while(
        &self,
        initial: &[Val<'e>],
        body: impl FnOnce(&[Val<'e>]) -> (Val<'e>, Vec<Val<'e>>),
    ) -> Vec<Val<'e>> {
        let types = types_of(initial);
        let (carried, passed) = (self.new_values(&types), self.new_values(&types));
        let (body, (goes_on, next)) = self.apart(|| body(&carried));
        let (bindings, signature) = (bindings(&carried, initial), list(&types));
        let head = format!("scf.while ({bindings}) : ({signature}) -> ({signature})");
        let first = format!("{body}scf.condition({goes_on}) {}", typed_list(&next));
        let (arguments, passed) = (parameters(&passed), typed_list(&passed));
        let second = format!("^bb0({arguments}):\nscf.yield {passed}");
        self.emit_all(
            &types,
            format!("{head} {{\n{first}\n}} do {{\n{second}\n}}"),
        )
    }

    /// Runs a copy of the operation's own region, and gives what that yields.
    pub fn run_body(&self, arguments: &[Val<'e>], results: &[Type<'e>]) -> Vec<Val<'e>> {
        let (placeholder, _) = self.region(|| arguments.to_vec());
        let types = list(results);
        let text = format!("scf.execute_region -> ({types}) {placeholder} {{body}}");
        self.emit_all(results, text)
    }
}
