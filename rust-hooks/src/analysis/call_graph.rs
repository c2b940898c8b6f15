//! Which functions call which.

use crate::{
    llvm::{Function, Instruction, Module},
    support::reachable,
};
use petgraph::{algo::kosaraju_scc, graphmap::DiGraphMap};
use std::collections::{HashMap, HashSet};

#[derive(Default)]
struct Node<'m> {
    /// Its calls to functions that have a body.
    calls: Vec<(Instruction<'m>, Function<'m>)>,
    indirect_call: Option<Instruction<'m>>,
    /// Whether a chain of direct calls from it can run into a cycle.
    reaches_cycle: bool,
    /// Whether such a chain can get to an indirect call.
    reaches_indirect_call: bool,
}

pub struct CallGraph<'m> {
    nodes: HashMap<Function<'m>, Node<'m>>,
    /// What an indirect call may reach. A host can look up the address of an exported function.
    pub indirect_callees: Vec<Function<'m>>,
}

impl<'m> Node<'m> {
    fn new(function: Function<'m>) -> Self {
        let mut node = Self::default();
        for instruction in function.instructions() {
            if instruction.is_indirect_call() {
                node.indirect_call.get_or_insert(instruction);
            } else if let Some(callee) = instruction.callee()
                && !callee.is_declaration()
            {
                node.calls.push((instruction, callee));
            }
        }
        node
    }
}

impl<'m> CallGraph<'m> {
    pub fn new(module: &'m Module) -> Self {
        let functions: Vec<_> = module.definitions().collect();
        let mut graph = Self {
            nodes: functions.iter().map(|&it| (it, Node::new(it))).collect(),
            indirect_callees: module
                .definitions()
                .filter(|function| !function.is_kernel())
                .filter(|function| !function.is_local() || function.has_address_taken())
                .collect(),
        };
        graph.propagate(&functions);
        graph
    }

    /// Carries cycles and indirect calls up to the callers.
    fn propagate(&mut self, functions: &[Function<'m>]) {
        let numbers: HashMap<_, _> = functions.iter().zip(0usize..).collect();
        let mut edges = DiGraphMap::<usize, ()>::new();
        for (number, function) in functions.iter().enumerate() {
            edges.add_node(number);
            for (_, callee) in &self.nodes[function].calls {
                edges.add_edge(number, numbers[callee], ());
            }
        }
        // Callees come before their callers.
        for component in kosaraju_scc(&edges) {
            let mut has_cycle =
                component.len() > 1 || edges.contains_edge(component[0], component[0]);
            let mut has_indirect_call = false;
            for &member in &component {
                let node = &self.nodes[&functions[member]];
                has_indirect_call |= node.indirect_call.is_some();
                for (_, callee) in &node.calls {
                    has_cycle |= self.nodes[callee].reaches_cycle;
                    has_indirect_call |= self.nodes[callee].reaches_indirect_call;
                }
            }
            for member in component {
                let node = self.nodes.entry(functions[member]).or_default();
                node.reaches_cycle = has_cycle;
                node.reaches_indirect_call = has_indirect_call;
            }
        }
    }

    pub fn indirect_call(&self, function: Function<'m>) -> Option<Instruction<'m>> {
        self.nodes[&function].indirect_call
    }

    /// `root`, then every definition that it may call, the nearest first.
    pub fn reachable(&self, root: Function<'m>) -> Vec<Function<'m>> {
        reachable([root], |function| {
            let node = &self.nodes[&function];
            let indirect = match node.indirect_call {
                Some(_) => &self.indirect_callees[..],
                None => &[],
            };
            let direct = node.calls.iter().map(|(_, callee)| callee);
            direct.chain(indirect).copied()
        })
    }

    /// Whether it can reach neither a cycle nor an indirect call.
    pub fn is_bounded(&self, function: Function<'m>) -> bool {
        let node = &self.nodes[&function];
        !node.reaches_cycle && !node.reaches_indirect_call
    }

    /// A call that closes a cycle within the reach of `root`, and the function that it calls.
    pub fn find_recursion(&self, root: Function<'m>) -> Option<(Instruction<'m>, Function<'m>)> {
        let (mut caller, mut chain) = (root, HashSet::from([root]));
        loop {
            let mut calls = self.nodes[&caller].calls.iter();
            let &(call, callee) = calls.find(|(_, callee)| self.nodes[callee].reaches_cycle)?;
            if !chain.insert(callee) {
                return Some((call, callee));
            }
            caller = callee;
        }
    }
}
