//! Looks for faults in finished code, and has the functions that show one compiled in another way.

use super::{IsaInstruction, Remedy, Retry, Workaround};
use crate::{
    analysis::CallGraph,
    config::Target,
    host::Guard,
    llvm::{Disassembler, Format, Module},
    support::{Diagnostic, Result},
};
use code_object::Elf;
use std::collections::HashSet;

/// One rewrite may bring out another fault, or the same one elsewhere.
const MAX_TRIES: u32 = 5;

/// A workaround, and the functions whose code it looks at.
struct Watch {
    name: &'static str,
    retry: &'static Retry,
    functions: Vec<String>,
}

pub struct Retries {
    watches: Vec<Watch>,
    /// The module of the latest try, if there is any watch. The back end spoils its own.
    bitcode: Vec<u8>,
    guard: Guard,
    tries: u32,
}

impl Retries {
    pub fn new(workarounds: &[&'static Workaround], module: &mut Module) -> Result<Self> {
        let mut watches = Vec::new();
        for workaround in workarounds {
            if let Remedy::Retry(retry) = &workaround.remedy {
                watches.extend(Watch::new(workaround.name, retry, module));
            }
        }
        let mut bitcode = Vec::new();
        if !watches.is_empty() {
            bitcode = module.write(Format::ExactBitcode)?;
        }
        Ok(Self {
            watches,
            bitcode,
            guard: module.guard(),
            tries: 0,
        })
    }

    /// The module to try next, or `None` if the object has no fault.
    pub fn next(&mut self, object: &[u8], target: &Target) -> Result<Option<Module>> {
        self.tries += 1;
        let mut faults = Vec::new();
        for watch in &self.watches {
            let functions = watch.faulty_functions(object, target, self.guard)?;
            if !functions.is_empty() {
                faults.push((watch, functions));
            }
        }
        let Some((watch, functions)) = faults.first() else {
            return Ok(None);
        };
        if self.tries == MAX_TRIES {
            return Err(watch.refusal(functions[0], target).into());
        }
        let mut module = Module::parse(&self.bitcode, self.guard)?;
        for (watch, functions) in faults {
            tracing::info!(watch.name, ?functions, "compiling in another way");
            watch.rewrite(&module, &functions);
        }
        self.bitcode = module.write(Format::ExactBitcode)?;
        Ok(Some(module))
    }
}

impl Watch {
    /// It looks at the suspects' callers too, since the back end inlines some functions.
    fn new(name: &'static str, retry: &'static Retry, module: &Module) -> Option<Self> {
        let suspects = (retry.suspects)(module).into_iter();
        let suspects: HashSet<_> = suspects.map(|it| it.function()).collect();
        if suspects.is_empty() {
            return None;
        }
        let (graph, mut functions) = (CallGraph::new(module), Vec::new());
        for function in module.definitions() {
            if graph
                .reachable(function)
                .iter()
                .any(|it| suspects.contains(it))
            {
                function.give_symbol();
                functions.push(function.name());
            }
        }
        Some(Self {
            name,
            retry,
            functions,
        })
    }

    fn faulty_functions(&self, object: &[u8], target: &Target, guard: Guard) -> Result<Vec<&str>> {
        let symbols = Elf::parse(object)?.all_symbols()?;
        let disassembler = Disassembler::new(&target.chip, &target.facts, target.wave_size());
        let mut faulty = Vec::new();
        for function in &self.functions {
            // The back end drops a function that it has inlined everywhere.
            let Some(symbol) = symbols.get(function) else {
                continue;
            };
            let lines = disassembler
                .as_ref()
                .and_then(|it| it.lines(symbol.bytes, guard));
            let lines = lines.ok_or_else(|| self.refusal(function, target))?;
            let code = lines
                .iter()
                .map(|(offset, line)| IsaInstruction::parse(*offset, line));
            if (self.retry.is_faulty)(&code.collect::<Vec<_>>(), target) {
                faulty.push(function.as_str());
            }
        }
        Ok(faulty)
    }

    fn rewrite(&self, module: &Module, faulty: &[&str]) {
        let graph = CallGraph::new(module);
        let faulty = faulty.iter().filter_map(|it| module.function(it));
        let functions: HashSet<_> = faulty.flat_map(|it| graph.reachable(it)).collect();
        for suspect in (self.retry.suspects)(module) {
            if functions.contains(&suspect.function()) {
                (self.retry.rewrite)(suspect);
            }
        }
    }

    fn refusal(&self, function: &str, target: &Target) -> Diagnostic {
        let (chip, name) = (&target.chip, self.name);
        let message = format!(
            "cannot compile '{function}' for {chip}: its code has the fault '{name}' in every way \
             that was tried. Look for it in any inline assembly, or try another opt-level"
        );
        Diagnostic::error(message).at_symbol(function)
    }
}
