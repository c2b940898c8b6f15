// How a kernel takes its arguments.
// DEFINE: %{signature} = mlir-hsaco - --chip gfx942,gfx1100 --emit llvm
// RUN: not %{signature} < %s 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: error: {{.*}}-allow-unregistered-dialect

// REDEFINE: %{signature} = mlir-hsaco - --chip gfx942,gfx1100 --emit llvm --allow-unregistered-dialect
// RUN: %{signature} < %s | FileCheck %s -DINDEX=i64
// RUN: %{signature} --index-bitwidth 32 < %s | FileCheck %s -DINDEX=i32
// RUN: sed 's/^module/& attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i32>}/' %s \
// RUN:   | %{signature} | FileCheck %s -DINDEX=i32
// CHECK-COUNT-2: @fill(ptr {{[^,]*}}, ptr {{[^,]*}}, [[INDEX]] {{[^,]*}}, [[INDEX]] {{[^,]*}}, [[INDEX]] {{[^,]*}}, [[INDEX]] {{[^,]*}}) local

// RUN: %{signature} --bare-pointers < %s | FileCheck %s --check-prefix=BARE
// BARE: @fill(ptr {{[^,]*}}, i64 {{[^,]*}}) local

// RUN: sed 's/<8x/<?x/' %s | not %{signature} --bare-pointers 2>&1 | FileCheck %s --check-prefix=DYNAMIC
// DYNAMIC: <stdin>:{{.*}} bare-pointers passes only an address for memref<?xi32>

// RUN: not %{signature} --index-bitwidth 16 < %s 2>&1 | FileCheck %s --check-prefix=WIDTH
// WIDTH: index-bitwidth is 16, but must be 32 or 64

// Only the pass that lowers has these options.
// RUN: not %hsaco-opt --gpu-to-hsaco-binary=bare-pointers /dev/null 2>&1 | FileCheck %s --check-prefix=OTHER
// OTHER: no such option bare-pointers
module {
  gpu.module @kernels {
    gpu.func @fill(%out: memref<8xi32>, %i: index) kernel {
      %size = gpu.block_dim x
      %x = arith.index_cast %size : index to i32
      memref.store %x, %out[%i] : memref<8xi32>
      gpu.return
    }
  }
  "my.timer"() : () -> ()
}
