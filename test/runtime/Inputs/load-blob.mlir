// Loads @blob, of SIZE bytes, and looks up a kernel in it.
llvm.func @main() {
  %blob = llvm.mlir.addressof @blob : !llvm.ptr
  %size = llvm.mlir.constant(SIZE : i64) : i64
  %name = llvm.mlir.addressof @name : !llvm.ptr
  %module = llvm.call @mgpuModuleLoad(%blob, %size) : (!llvm.ptr, i64) -> !llvm.ptr
  %kernel = llvm.call @mgpuModuleGetFunction(%module, %name) : (!llvm.ptr, !llvm.ptr) -> !llvm.ptr
  llvm.return
}

llvm.mlir.global constant @name("softplus\00")
llvm.func @mgpuModuleLoad(!llvm.ptr, i64) -> !llvm.ptr
llvm.func @mgpuModuleGetFunction(!llvm.ptr, !llvm.ptr) -> !llvm.ptr
