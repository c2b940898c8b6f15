gpu.module @tables {
  llvm.mlir.global external constant @table(VALUE : tensor<4xi8>) {addr_space = 4 : i32} : !llvm.array<4 x i8>
  llvm.func @nothing() attributes {gpu.kernel, rocdl.kernel} {
    llvm.return
  }
}
{-# dialect_resources: { builtin: { blob: "0x01000000BLOB020304" } } #-}
