// Constraints that do not fit the operands. LLVM itself crashes on the first two.
// RUN: %verify{chip=gfx942}
// RUN: %verify{chip=gfx942 catch-crashes=false}

gpu.module @count {
  llvm.func @count(%out: !llvm.ptr<1>, %x: i32) attributes {rocdl.kernel} {
    // expected-error @below {{constraint}}
    %r = llvm.inline_asm "v_not_b32 $0, $1", "=v,v,v" %x : (i32) -> i32
    llvm.store %r, %out : i32, !llvm.ptr<1>
    llvm.return
  }
}

// -----

gpu.module @syntax {
  llvm.func @syntax(%out: !llvm.ptr<1>, %x: i32) attributes {rocdl.kernel} {
    // expected-error @below {{constraint}}
    %r = llvm.inline_asm "v_not_b32 $0, $1", "=,v" %x : (i32) -> i32
    llvm.store %r, %out : i32, !llvm.ptr<1>
    llvm.return
  }
}
