//! A function's loops. `expression.rs` has what their values evolve as.

use super::{Block, Function, Instruction, Module, Value, bridge};
use llvm_sys::prelude::LLVMBasicBlockRef;
use std::{
    ffi::{CStr, c_void},
    slice,
};

/// A hint of our own.
pub(super) const NO_STRENGTH_REDUCTION: &CStr = c"mlir_hsaco.loop.reduce.disable";

/// LLVM's analyses of one valid function. While it lives, new instructions are the only change that
/// the function may get, but for [`version`](Self::version).
pub struct Loops<'m> {
    pub(super) raw: *mut c_void,
    pub(super) module: &'m Module,
    function: Function<'m>,
}

#[derive(Clone, Copy)]
pub struct Loop<'a, 'm> {
    pub(super) raw: *mut c_void,
    pub(super) loops: &'a Loops<'m>,
}

impl<'m> Loops<'m> {
    pub fn of(function: Function<'m>) -> Self {
        assert!(!function.is_declaration());
        Self {
            // SAFETY: it is a function with a body, as checked.
            raw: unsafe { bridge::mlirHsacoAnalyzeLoops(function.raw) },
            module: function.module,
            function,
        }
    }

    pub(super) fn handle(&self, raw: *mut c_void) -> Option<Loop<'_, 'm>> {
        (!raw.is_null()).then_some(Loop { raw, loops: self })
    }

    /// The innermost one.
    pub fn around(&self, block: Block<'m>) -> Option<Loop<'_, 'm>> {
        // SAFETY: LLVM only looks the block up.
        self.handle(unsafe { bridge::mlirHsacoLoopAround(self.raw, block.as_raw()) })
    }

    /// In the order of their headers.
    pub fn all(&self) -> Vec<Loop<'_, 'm>> {
        let headed_by = |block| self.around(block).filter(|it| it.header() == block);
        self.function.blocks().filter_map(headed_by).collect()
    }

    /// Whether two loads or stores may touch the same memory, on any iterations.
    pub fn may_alias(&self, one: Instruction<'m>, other: Instruction<'m>) -> bool {
        assert!(one.accessed().is_some() && other.accessed().is_some());
        // SAFETY: both are loads or stores, as checked.
        unsafe { bridge::mlirHsacoMayAlias(self.raw, one.raw, other.raw) }
    }

    /// Has the loop at `header` run only if `condition` holds, and else a copy of it that is not
    /// to be unrolled. It must be in LCSSA form.
    pub fn version(&mut self, header: Block<'m>, condition: Value<'m>) {
        let nest = self.around(header).expect("it heads a loop");
        assert!(nest.preheader().is_some() && nest.exit().is_some());
        // SAFETY: it has the blocks that LLVM relies on, as checked. No expression outlives this.
        unsafe { bridge::mlirHsacoVersionLoop(self.raw, nest.raw, self.module.own(condition)) }
    }
}

impl Drop for Loops<'_> {
    fn drop(&mut self) {
        // SAFETY: this is its one owner.
        unsafe { bridge::mlirHsacoDisposeLoops(self.raw) }
    }
}

impl PartialEq for Loop<'_, '_> {
    fn eq(&self, other: &Self) -> bool {
        self.raw == other.raw
    }
}

impl<'a, 'm> Loop<'a, 'm> {
    fn facts(self) -> bridge::LoopFacts {
        // SAFETY: the loop lives as long as its analyses.
        unsafe { bridge::mlirHsacoDescribeLoop(self.raw) }
    }

    fn edges(self) -> bridge::LoopEdges {
        // SAFETY: the same.
        unsafe { bridge::mlirHsacoLoopEdges(self.raw) }
    }

    fn block(self, raw: LLVMBasicBlockRef) -> Option<Block<'m>> {
        let module = self.loops.module;
        (!raw.is_null()).then_some(Block { raw, module })
    }

    pub fn analyses(self) -> &'a Loops<'m> {
        self.loops
    }

    pub fn parent(self) -> Option<Self> {
        self.loops.handle(self.facts().parent)
    }

    pub fn is_innermost(self) -> bool {
        self.facts().is_innermost
    }

    pub fn header(self) -> Block<'m> {
        self.block(self.facts().header).expect("a loop has one")
    }

    /// The one block before it, which leads nowhere else.
    pub fn preheader(self) -> Option<Block<'m>> {
        self.block(self.edges().preheader)
    }

    /// The one block that goes back to the header.
    pub fn latch(self) -> Option<Block<'m>> {
        self.block(self.edges().latch)
    }

    /// The one block after it, which nothing else leads to.
    pub fn exit(self) -> Option<Block<'m>> {
        self.block(self.edges().exit)
    }

    /// Those of its inner loops too.
    pub fn blocks(self) -> Vec<Block<'m>> {
        let facts = self.facts();
        // SAFETY: it is LLVM's list of so many blocks, which is copied at once.
        let all = unsafe { slice::from_raw_parts(facts.blocks.cast(), facts.block_count) };
        all.iter().filter_map(|&raw| self.block(raw)).collect()
    }

    pub fn instructions(self) -> impl Iterator<Item = Instruction<'m>> {
        self.blocks().into_iter().flat_map(Block::instructions)
    }

    pub fn contains(self, block: Block) -> bool {
        // SAFETY: LLVM only looks the block up.
        unsafe { bridge::mlirHsacoLoopContains(self.raw, block.as_raw()) }
    }

    /// Whether its metadata asks for unrolling, or forbids it.
    pub fn is_unrolling_decided(self) -> bool {
        // SAFETY: the loop is live.
        unsafe { bridge::mlirHsacoIsUnrollingDecided(self.raw) }
    }

    pub fn set_unroll_count(self, count: u32) {
        self.set_hint(c"llvm.loop.unroll.count", count);
    }

    pub fn forbid_vectorizing(self) {
        self.set_hint(c"llvm.loop.isvectorized", 1);
    }

    /// Has the back end's `loop-reduce` leave it alone.
    pub fn forbid_strength_reduction(self) {
        self.set_hint(NO_STRENGTH_REDUCTION, 1);
    }

    fn set_hint(self, name: &CStr, value: u32) {
        // SAFETY: the loop is live, and this changes only metadata.
        unsafe { bridge::mlirHsacoSetLoopHint(self.raw, name.as_ptr(), value) }
    }
}
