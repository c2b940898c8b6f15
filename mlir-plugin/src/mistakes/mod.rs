//! Warns of the mistakes that a program proves. It comes after outlining, and changes nothing.
//!
//! A walk follows the program from each public function, through calls and launches. It stays out of
//! code whose condition it cannot work out, since that condition may be what makes the code right.

mod barriers;
mod bounds;
mod buffers;
mod exits;
mod expressions;
mod intervals;
mod operations;
mod parallel_loops;
mod scope;
mod walk;
mod witness;

pub use parallel_loops::find_unmapped_loop;

use crate::{
    analysis::Analyses,
    mlir::{Located, Op, Rewriter},
};
use mlir_hsaco_core::{Diagnostic, Options};
use std::collections::HashSet;

struct Finding<'e> {
    op: Op<'e>,
    message: String,
    /// The other places that have a part in it.
    notes: Vec<(Op<'e>, String)>,
}

pub fn find_mistakes<'c>(rewriter: &'c mut Rewriter, options: &Options) -> Vec<Located<'c>> {
    let editor = rewriter.edit_root(options.guard());
    let analyses = Analyses::of(editor.root());
    let (mut warnings, mut seen) = (Vec::new(), HashSet::new());
    for finding in walk::walk_program(editor.root(), &analyses, options) {
        if !seen.insert(finding.op) {
            continue;
        }
        let mut warning = Diagnostic::warning(finding.message);
        for (op, note) in finding.notes {
            if let Some((file, line, column)) = op.operation().location().position() {
                warning = warning.with_note(note, &file, (line, column));
            }
        }
        warnings.push(editor.summarize(finding.op).location.diagnose(warning));
    }
    warnings
}
