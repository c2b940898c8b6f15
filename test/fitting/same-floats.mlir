// A constant is folded in only where that cannot change a float.
// DEFINE: %{options} =
// DEFINE: %{kernels} = rm -rf %t && %hsaco-opt %s -o %t.mlir \
// DEFINE:   --gpu-lower-to-hsaco="chip=gfx942 dump-dir=%t report-dir=%t %{options}" && cat %t/*/0-input.ll
// RUN: %{kernels} | FileCheck %s
// REDEFINE: %{options} = fast-math
// RUN: %{kernels} | FileCheck %s --check-prefix=FAST
// FAST: @b_kernel(ptr noalias %0)
// FAST: @c_kernel(ptr noalias %0)

// The operand of the function varies, whatever is folded.
// CHECK: define {{.*}} @a_kernel(ptr noalias %0)
func.func private @a(%data: memref<64xf32>, %factor: f32) {
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c64, %sy = %c1, %sz = %c1) {
    %x = memref.load %data[%tx] : memref<64xf32>
    %scaled = arith.mulf %x, %factor : f32
    %y = math.exp %scaled : f32
    memref.store %y, %data[%tx] : memref<64xf32>
    gpu.terminator
  }
  return
}

// LLVM would compute this with the host's library.
// CHECK: define {{.*}} @b_kernel(ptr %0, float %1)
func.func private @b(%data: memref<64xf32>, %factor: f32) {
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c64, %sy = %c1, %sz = %c1) {
    %x = memref.load %data[%tx] : memref<64xf32>
    %scale = math.exp %factor : f32
    %y = arith.mulf %x, %scale : f32
    memref.store %y, %data[%tx] : memref<64xf32>
    gpu.terminator
  }
  return
}

// What LLVM fuses depends on what it knows.
// CHECK: define {{.*}} @c_kernel(ptr %0, float %1)
func.func private @c(%data: memref<64xf32>, %factor: f32) {
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c64, %sy = %c1, %sz = %c1) {
    %x = memref.load %data[%tx] : memref<64xf32>
    %scaled = arith.mulf %x, %factor fastmath<contract> : f32
    %y = arith.addf %scaled, %x fastmath<contract> : f32
    memref.store %y, %data[%tx] : memref<64xf32>
    gpu.terminator
  }
  return
}

// A product by one quiets a NaN.
// CHECK: define {{.*}} @d_kernel(ptr noalias %0, float %1)
func.func private @d(%data: memref<64xf32>, %factor: f32) {
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c64, %sy = %c1, %sz = %c1) {
    %x = memref.load %data[%tx] : memref<64xf32>
    %y = arith.mulf %x, %factor : f32
    memref.store %y, %data[%tx] : memref<64xf32>
    gpu.terminator
  }
  return
}

func.func @main() {
  %data = gpu.alloc() : memref<64xf32>
  %factor = arith.constant 0.3 : f32
  %one = arith.constant 1.0 : f32
  call @a(%data, %factor) : (memref<64xf32>, f32) -> ()
  call @b(%data, %factor) : (memref<64xf32>, f32) -> ()
  call @c(%data, %factor) : (memref<64xf32>, f32) -> ()
  call @d(%data, %one) : (memref<64xf32>, f32) -> ()
  return
}
