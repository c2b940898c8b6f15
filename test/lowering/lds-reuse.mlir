// A tile that each round allocates is one buffer, which no wave enters while another is still in it.
// RUN: mlir-hsaco %s --chip gfx942 --emit mlir | FileCheck %s
gpu.module @kernels {
  // CHECK-LABEL: llvm.func @open_ended(
  // CHECK: rocdl.{{(s.)?}}barrier
  // CHECK: llvm.store
  // CHECK: rocdl.{{(s.)?}}barrier
  // CHECK: llvm.load
  gpu.func @open_ended(%count: index, %x: f32, %out: memref<f32>) kernel {
    %me = gpu.thread_id x
    %1 = arith.constant 1 : index
    scf.for %i = %1 to %count step %1 {
      %tile = memref.alloc() : memref<256xf32, 3>
      memref.store %x, %tile[%me] : memref<256xf32, 3>
      gpu.barrier
      %y = memref.load %tile[%i] : memref<256xf32, 3>
      memref.store %y, %out[] : memref<f32>
    }
    gpu.return
  }

  // CHECK-LABEL: llvm.func @once_in_a_branch(
  // CHECK-NOT: barrier
  gpu.func @once_in_a_branch(%x: f32) kernel {
    %me = gpu.thread_id x
    %is_odd = arith.index_cast %me : index to i1
    cf.cond_br %is_odd, ^odd, ^done
  ^odd:
    %tile = memref.alloc() : memref<256xf32, 3>
    memref.store %x, %tile[%me] : memref<256xf32, 3>
    cf.br ^done
  ^done:
    gpu.return
  }

  // CHECK-LABEL: llvm.func @closed(
  // CHECK-NOT: barrier
  // CHECK: llvm.store
  gpu.func @closed(%count: index, %x: f32) kernel {
    %me = gpu.thread_id x
    %1 = arith.constant 1 : index
    scf.for %i = %1 to %count step %1 {
      %tile = memref.alloc() : memref<256xf32, 3>
      memref.store %x, %tile[%me] : memref<256xf32, 3>
      gpu.barrier
      memref.dealloc %tile : memref<256xf32, 3>
    }
    gpu.return
  }
}
