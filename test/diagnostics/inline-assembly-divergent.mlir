// A scalar operand that differs between lanes. Later versions take the first lane's.
// REQUIRES: llvm-22
// RUN: %verify{chip=gfx942}

gpu.module @divergent {
  llvm.func @divergent(%out: !llvm.ptr<1>) attributes {rocdl.kernel} {
    %x = rocdl.workitem.id.x : i32
    // expected-error @below {{'divergent'}}
    %r = llvm.inline_asm "s_not_b32 $0, $1", "=s,s" %x : (i32) -> i32
    llvm.store %r, %out : i32, !llvm.ptr<1>
    llvm.return
  }
}
