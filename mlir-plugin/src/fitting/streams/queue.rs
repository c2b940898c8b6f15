//! The code that a program gets for its queue. It calls only what MLIR's own runtime has too.

use super::pending::Wait;
use crate::{
    lowering::{Lowering, Snippet, TOKEN, Val},
    mlir::Op,
};

/// The stream or null, and whether it has work that the host has not waited for.
const LAYOUT: &str = "!llvm.struct<(ptr, i1)>";

const FUNCTIONS: &str = "
llvm.func internal @PREFIX.stream(%queue: !llvm.ptr) -> !llvm.ptr {
  %state = llvm.load %queue : !llvm.ptr -> LAYOUT
  %old = llvm.extractvalue %state[0] : LAYOUT
  %null = llvm.mlir.zero : !llvm.ptr
  %is_missing = llvm.icmp \"eq\" %old, %null : !llvm.ptr
  llvm.cond_br %is_missing, ^create, ^use(%old : !llvm.ptr)
^create:
  %new = llvm.call @mgpuStreamCreate() : () -> !llvm.ptr
  llvm.br ^use(%new : !llvm.ptr)
^use(%stream: !llvm.ptr):
  %yes = llvm.mlir.constant(true) : i1
  %open = llvm.insertvalue %stream, %state[0] : LAYOUT
  %busy = llvm.insertvalue %yes, %open[1] : LAYOUT
  llvm.store %busy, %queue : LAYOUT, !llvm.ptr
  llvm.return %stream : !llvm.ptr
}
llvm.func internal @PREFIX.wait(%queue: !llvm.ptr) {
  %state = llvm.load %queue : !llvm.ptr -> LAYOUT
  %is_busy = llvm.extractvalue %state[1] : LAYOUT
  llvm.cond_br %is_busy, ^wait, ^done
^wait:
  %stream = llvm.extractvalue %state[0] : LAYOUT
  llvm.call @mgpuStreamSynchronize(%stream) : (!llvm.ptr) -> ()
  %no = llvm.mlir.constant(false) : i1
  %idle = llvm.insertvalue %no, %state[1] : LAYOUT
  llvm.store %idle, %queue : LAYOUT, !llvm.ptr
  llvm.br ^done
^done:
  llvm.return
}
llvm.func internal @PREFIX.close(%queue: !llvm.ptr) {
  llvm.call @PREFIX.wait(%queue) : (!llvm.ptr) -> ()
  %stream = llvm.load %queue : !llvm.ptr -> !llvm.ptr
  %null = llvm.mlir.zero : !llvm.ptr
  %is_missing = llvm.icmp \"eq\" %stream, %null : !llvm.ptr
  llvm.cond_br %is_missing, ^done, ^destroy
^destroy:
  llvm.call @mgpuStreamDestroy(%stream) : (!llvm.ptr) -> ()
  llvm.store %null, %queue : !llvm.ptr, !llvm.ptr
  llvm.br ^done
^done:
  llvm.return
}";

const RUNTIME: [(&str, &str); 3] = [
    ("mgpuStreamCreate", "() -> !llvm.ptr"),
    ("mgpuStreamSynchronize", "(!llvm.ptr)"),
    ("mgpuStreamDestroy", "(!llvm.ptr)"),
];

pub struct Queue {
    /// How its functions' names start.
    prefix: String,
}

impl Queue {
    /// Adds the functions before one of the program's.
    pub fn define<'e>(lowering: &'e Lowering, place: Op<'e>) -> Self {
        let mut prefix = String::from("hsaco.queue");
        let is_taken = |prefix: &str| {
            ["stream", "wait", "close"]
                .iter()
                .any(|it| place.look_up(&format!("{prefix}.{it}")).is_some())
        };
        while is_taken(&prefix) {
            prefix.push('_');
        }
        lowering.insert(place, |s| {
            for (name, signature) in RUNTIME {
                if place.look_up(name).is_none() {
                    s.run(format!("llvm.func @{name}{signature}"));
                }
            }
            s.run(
                FUNCTIONS
                    .replace("PREFIX", &prefix)
                    .replace("LAYOUT", LAYOUT),
            );
            Vec::new()
        });
        Self { prefix }
    }

    pub fn allocate<'e>(s: &Snippet<'e>) -> Val<'e> {
        let one = s.integer(s.ty("i32"), 1);
        let queue = s.emit(
            s.ty("!llvm.ptr"),
            format!("llvm.alloca {one} x {LAYOUT} : (i32) -> !llvm.ptr"),
        );
        let empty = s.emit(s.ty(LAYOUT), format!("llvm.mlir.zero : {LAYOUT}"));
        s.run(format!("llvm.store {empty}, {queue} : {LAYOUT}, !llvm.ptr"));
        queue
    }

    /// For work that is about to be added. Without a queue, it is the null stream's.
    pub fn token<'e>(&self, s: &Snippet<'e>, queue: Option<Val<'e>>) -> Val<'e> {
        let text = match queue {
            Some(queue) => format!(
                "llvm.call @{}.stream({queue}) : (!llvm.ptr) -> !llvm.ptr",
                self.prefix
            ),
            None => "llvm.mlir.zero : !llvm.ptr".into(),
        };
        s.unrealized_cast(s.emit(s.ty("!llvm.ptr"), text), s.ty(TOKEN))
    }

    pub fn wait<'e>(&self, s: &Snippet<'e>, queue: Val<'e>, wait: Wait) {
        let name = match wait {
            Wait::ForWork => "wait",
            Wait::AndClose => "close",
        };
        s.run(format!(
            "llvm.call @{}.{name}({queue}) : (!llvm.ptr) -> ()",
            self.prefix
        ));
    }
}
