// Whichever step fails, the program stays as it was.
// RUN: mlir-opt %s --allow-unregistered-dialect --mlir-print-op-generic > %t.before
// DEFINE: %{chip} =
// DEFINE: %{after} = not %hsaco-opt %s --allow-unregistered-dialect --gpu-lower-to-hsaco=chip=%{chip} \
// DEFINE:   --mlir-print-ir-after-failure --mlir-print-op-generic 2> %t.after \
// DEFINE:   && sed '1,/IR Dump After/d' %t.after | diff -B %t.before -

// The kernel cannot be lowered.
// REDEFINE: %{chip} = gfx1100
// RUN: %{after} && FileCheck %s --check-prefix=KERNEL < %t.after
// KERNEL: 'gpu.rotate'

// The kernel is compiled, and then the host code cannot be lowered.
// REDEFINE: %{chip} = gfx942
// RUN: %{after} && FileCheck %s --check-prefix=HOST < %t.after
// HOST: 'my.op' for the host
func.func @main(%out: memref<f32>, %x: f32) {
  %1 = arith.constant 1 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %1, %gy = %1, %gz = %1) threads(%tx, %ty, %tz) in (%sx = %1, %sy = %1, %sz = %1) {
    %y, %valid = gpu.rotate %x, 1, 64 : f32
    memref.store %y, %out[] : memref<f32>
    gpu.terminator
  }
  "my.op"() : () -> ()
  return
}
