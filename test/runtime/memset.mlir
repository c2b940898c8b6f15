// gpu.memset takes any type, though the runtime fills only with 16 or 32 bits.
// RUN: %build-hip
// RUN: %hsaco-opt %s --gpu-lower-to-hsaco=chip=gfx942 | %on-stand-in | FileCheck %s

func.func @main() {
  %0 = arith.constant 0 : index
  %2 = arith.constant 2 : index
  %3 = arith.constant 3 : index

  // CHECK: ( 7, 7, 7 )
  %seven = arith.constant 7 : i8
  %bytes = gpu.alloc host_shared (%3) : memref<2x?xi8>
  gpu.memset %bytes, %seven : memref<2x?xi8>, i8
  %row = vector.load %bytes[%0, %0] : memref<2x?xi8>, vector<3xi8>
  vector.print %row : vector<3xi8>

  // CHECK: 0.25
  %quarter = arith.constant 0.25 : f64
  %number = complex.create %quarter, %quarter : complex<f64>
  %numbers = gpu.alloc host_shared () : memref<3xcomplex<f64>>
  %before = gpu.wait async
  %after = gpu.memset async [%before] %numbers, %number : memref<3xcomplex<f64>>, complex<f64>
  gpu.wait [%after]
  %last = memref.load %numbers[%2] : memref<3xcomplex<f64>>
  %part = complex.im %last : complex<f64>
  vector.print %part : f64
  return
}
