gpu.module @kernels {
  // Each work-item stores `count` numbers.
  llvm.func @rows(%out: !llvm.ptr<1>, %count: i32) attributes {gpu.kernel} {
    %zero = llvm.mlir.constant(0 : i32) : i32
    %one = llvm.mlir.constant(1 : i32) : i32
    %id = rocdl.workitem.id.x : i32
    llvm.br ^loop(%zero : i32)
  ^loop(%index: i32):
    %place = llvm.getelementptr %out[%index, %id] : (!llvm.ptr<1>, i32, i32) -> !llvm.ptr<1>, !llvm.array<8 x i32>
    llvm.store %index, %place : i32, !llvm.ptr<1>
    %next = llvm.add %index, %one : i32
    %is_last = llvm.icmp "eq" %next, %count : i32
    llvm.cond_br %is_last, ^end, ^loop(%next : i32)
  ^end:
    llvm.return
  }

  llvm.mlir.global internal @tile() {addr_space = 3 : i32} : i32

  // The first `count` work-items store to global memory, and the others to LDS.
  llvm.func @either(%out: !llvm.ptr<1>, %count: i32) attributes {gpu.kernel} {
    %id = rocdl.workitem.id.x : i32
    %tile = llvm.mlir.addressof @tile : !llvm.ptr<3>
    %local = llvm.addrspacecast %tile : !llvm.ptr<3> to !llvm.ptr
    %global = llvm.addrspacecast %out : !llvm.ptr<1> to !llvm.ptr
    %is_global = llvm.icmp "ult" %id, %count : i32
    %place = llvm.select %is_global, %global, %local : i1, !llvm.ptr
    llvm.store %count, %place : i32, !llvm.ptr
    llvm.return
  }
}
