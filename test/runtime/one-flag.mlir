// gpu-lower-to-hsaco takes a program to what mlir-runner and mlir-translate accept.
// RUN: %build-hip
// The runner splits the coroutines of async.execute only if it is given a level.
// DEFINE: %{run} = %on-stand-in -O0 --shared-libs=%llvm/lib/libmlir_async_runtime.so
// RUN: %hsaco-opt %s --gpu-lower-to-hsaco=chip=gfx942 -o %t.mlir
// RUN: mlir-translate --mlir-to-llvmir %t.mlir | llvm-as -o /dev/null
// RUN: %{run} %t.mlir | FileCheck %s --check-prefixes=CHECK,FITTED
// RUN: %hsaco-opt %s --gpu-lower-to-hsaco='chip=gfx942 fit-launches=none' \
// RUN:   | %{run} | FileCheck %s --check-prefixes=CHECK,WIDE
// RUN: %hsaco-opt %s --gpu-lower-to-hsaco='chip=gfx1100,gfx942 bundle index-bitwidth=32 fit-launches=none' \
// RUN:   | %{run} | FileCheck %s --check-prefixes=CHECK,NARROW
// RUN: %hsaco-opt %s --pass-pipeline='builtin.module(gpu-lower-to-hsaco{chip=gfx942 bare-pointers index-bitwidth=32 fit-launches=none})' \
// RUN:   | %{run} | FileCheck %s --check-prefixes=CHECK,BARE

memref.global constant @numbers : memref<2x3xf32> = dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]>

func.func @main() {
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  %5 = arith.constant 5 : index
  %two = arith.constant 2.0 : f32
  %numbers = memref.get_global @numbers : memref<2x3xf32>
  %result = memref.alloc() : memref<2x3xf32>

  // Operations without tokens share a stream.
  // CHECK: hipMemsetD32Async
  %device = gpu.alloc() : memref<2x3xf32>
  gpu.memset %device, %two : memref<2x3xf32>, f32
  %first = gpu.memcpy async %device, %numbers : memref<2x3xf32>, memref<2x3xf32>
  %second = gpu.wait async

  // CHECK: hipModuleLaunchKernel(module1, main_kernel, 1x1x1, 5x1x1, 0,
  // WIDE-NEXT: arguments: pooled1 pooled1 0000000000000000 0200000000000000 0300000000000000 0300000000000000 0100000000000000{{$}}
  // NARROW-NEXT: arguments: pooled1 pooled1 00000000 02000000 03000000 03000000 01000000{{$}}
  // BARE-NEXT: arguments: pooled1{{$}}
  // FITTED-NEXT: arguments: pooled1{{$}}
  %launched = gpu.launch async [%first, %second] blocks(%bx, %by, %bz) in (%gx = %1, %gy = %1, %gz = %1)
                                                 threads(%tx, %ty, %tz) in (%sx = %5, %sy = %1, %sz = %1) {
    %x = memref.load %device[%0, %0] : memref<2x3xf32>
    %sum = func.call @add_all(%x) : (f32) -> f32
    memref.store %sum, %device[%0, %0] : memref<2x3xf32>
    gpu.terminator
  }
  gpu.memcpy [%launched] %result, %device : memref<2x3xf32>, memref<2x3xf32>
  gpu.dealloc %device : memref<2x3xf32>

  // The stand-in runs no kernel, so the numbers come back as they went.
  // CHECK: ( 6, 15 )
  %tile = vector.transfer_read %result[%0, %0], %two : memref<2x3xf32>, vector<2x3xf32>
  %zeros = arith.constant dense<0.0> : vector<2xf32>
  %sums = vector.multi_reduction <add>, %tile, %zeros [1] : vector<2x3xf32> to vector<2xf32>
  vector.print %sums : vector<2xf32>

  // CHECK-NEXT: ( 0.8427{{[0-9]*}}, 0.9953{{[0-9]*}}, 0.9999{{[0-9]*}} )
  %row = vector.extract %tile[0] : vector<3xf32> from vector<2x3xf32>
  %errors = math.erf %row : vector<3xf32>
  vector.print %errors : vector<3xf32>

  // CHECK-NEXT: 5
  %three = affine.load %result[0, 2] : memref<2x3xf32>
  %four = affine.load %result[1, 0] : memref<2x3xf32>
  %z = complex.create %three, %four : complex<f32>
  %length = complex.abs %z : complex<f32>
  %is_positive = arith.cmpf ogt, %length, %two : f32
  cf.assert %is_positive, "a length is too short"
  vector.print %length : f32

  // CHECK: {{^}}81
  %token, %later = async.execute -> !async.value<i32> {
    %base = arith.fptosi %three : f32 to i32
    %exponent = arith.fptosi %four : f32 to i32
    %power = math.ipowi %base, %exponent : i32
    async.yield %power : i32
  }
  %power = async.await %later : !async.value<i32>
  vector.print %power : i32

  // CHECK: [1, 2, 3]
  // CHECK-NEXT: [4, 2, 2]
  %corner = memref.subview %result[1, 1] [1, 2] [1, 1] : memref<2x3xf32> to memref<2xf32, strided<[1], offset: 4>>
  linalg.fill ins(%two : f32) outs(%corner : memref<2xf32, strided<[1], offset: 4>>)
  %printable = memref.cast %result : memref<2x3xf32> to memref<*xf32>
  call @printMemrefF32(%printable) : (memref<*xf32>) -> ()
  memref.dealloc %result : memref<2x3xf32>
  return
}

// Only the kernel calls this, and the host could not.
func.func private @add_all(%x: f32) -> f32 {
  %sum = gpu.all_reduce add %x uniform {} : (f32) -> f32
  return %sum : f32
}

func.func private @printMemrefF32(memref<*xf32>)
