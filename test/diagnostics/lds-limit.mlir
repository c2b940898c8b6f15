// The limit on LDS is the chip's own, to the byte.
// RUN: %verify{}

gpu.module @full [#rocdl.target<chip = "gfx942">] {
  llvm.mlir.global internal @tile() {addr_space = 3 : i32} : !llvm.array<65536 x i8>
  llvm.func @full(%x: i8) attributes {rocdl.kernel} {
    %p = llvm.mlir.addressof @tile : !llvm.ptr<3>
    llvm.store volatile %x, %p : i8, !llvm.ptr<3>
    llvm.return
  }
}

// -----

gpu.module @over [#rocdl.target<chip = "gfx942">] {
  llvm.mlir.global internal @tile() {addr_space = 3 : i32} : !llvm.array<65537 x i8>
  // expected-error @below {{'over' needs 65537 bytes of LDS, but a work-group on gfx942 can have 65536}}
  llvm.func @over(%x: i8) attributes {rocdl.kernel} {
    %p = llvm.mlir.addressof @tile : !llvm.ptr<3>
    llvm.store volatile %x, %p : i8, !llvm.ptr<3>
    llvm.return
  }
}

// -----

gpu.module @roomy [#rocdl.target<chip = "gfx950">] {
  llvm.mlir.global internal @tile() {addr_space = 3 : i32} : !llvm.array<163840 x i8>
  llvm.func @roomy(%x: i8) attributes {rocdl.kernel} {
    %p = llvm.mlir.addressof @tile : !llvm.ptr<3>
    llvm.store volatile %x, %p : i8, !llvm.ptr<3>
    llvm.return
  }
}

// -----

gpu.module @wraps [#rocdl.target<chip = "gfx950">] {
  llvm.mlir.global internal @tile() {addr_space = 3 : i32} : !llvm.array<2147483650 x i8>
  llvm.mlir.global internal @more() {addr_space = 3 : i32} : !llvm.array<2147483650 x i8>
  // expected-error @below {{needs 4294967300 bytes of LDS, but a work-group on gfx950 can have 163840}}
  llvm.func @wraps(%x: i8) attributes {rocdl.kernel} {
    %q = llvm.mlir.addressof @more : !llvm.ptr<3>
    llvm.store volatile %x, %q : i8, !llvm.ptr<3>
    %p = llvm.mlir.addressof @tile : !llvm.ptr<3>
    llvm.store volatile %x, %p : i8, !llvm.ptr<3>
    llvm.return
  }
}
