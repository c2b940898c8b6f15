// A fitted kernel is passed only what it reads and what differs between its launches.
// DEFINE: %{options} =
// DEFINE: %{kernels} = rm -rf %t && %hsaco-opt %s -o %t.mlir \
// DEFINE:   --gpu-lower-to-hsaco="chip=gfx942 dump-dir=%t report-dir=%t %{options}" && cat %t/*/0-input.ll
// RUN: %{kernels} | FileCheck %s --check-prefixes=CHECK,OWN
// RUN: cat %t/*.json | grep -o '"name": .*' | FileCheck %s --check-prefix=NAMES
// REDEFINE: %{options} = fit-launches=all
// RUN: %{kernels} | FileCheck %s --check-prefixes=CHECK,ALL
// REDEFINE: %{options} = fit-launches=none
// RUN: %{kernels} | FileCheck %s --check-prefix=NONE
// The command and the other passes fit nothing.
// RUN: mlir-hsaco %s --chip gfx942 --emit llvm | grep '@a_kernel(' | FileCheck %s --check-prefix=NONE
// RUN: not mlir-hsaco %s --fit-launches all 2>&1 | grep 'unexpected argument'
// RUN: not %hsaco-opt %s --gpu-to-hsaco-binary=fit-launches=all 2>&1 | grep fit-launches
// NONE: @a_kernel(ptr {{.*}}, ptr {{.*}}, i64 {{.*}}, i64 {{.*}}, i64 {{.*}}, i64 {{.*}}, i64 {{.*}}, float {{.*}}, i32

!rows = memref<?x?xf32, strided<[?, ?], offset: ?>>
module attributes {gpu.container_module} {

// Both calls pass rows of 8 floats, 2.5 and groups of 8. The offset and the count differ.
// CHECK-LABEL: define {{.*}} @a_kernel(ptr noalias %0, i64 %1, i32 %2) {{.*}} !reqd_work_group_size
// CHECK: fmul float {{.*}}, 2.5
// NAMES: "a_kernel"
// NAMES-NEXT: "%rows.aligned"
// NAMES-NEXT: "%rows.offset"
// NAMES-NEXT: "%count"
func.func private @a(%rows: !rows, %factor: f32, %count: i32, %unused: f64) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %width = memref.dim %rows, %c1 : !rows
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %width, %sy = %c1, %sz = %c1) {
    %old = memref.load %rows[%bx, %tx] : !rows
    %scaled = arith.mulf %old, %factor : f32
    %added = arith.sitofp %count : i32 to f32
    %new = arith.addf %scaled, %added : f32
    %dead = arith.negf %unused : f64
    memref.store %new, %rows[%bx, %tx] : !rows
    gpu.terminator
  }
  return
}

// Anyone may call this, so the one call here proves nothing. Only a size is read of the second.
// CHECK-LABEL: define {{.*}} @b_kernel(ptr %0, i64 %1, i64 %2)
// The grid's size is unknown, but its work-items fit in 32 bits.
// CHECK: call range(i32 0, 67108863) i32 @llvm.amdgcn.workgroup.id.x
// NAMES: "b_kernel"
// NAMES-NEXT: "%out.aligned"
// NAMES-NEXT: "%sized.sizes[1]"
// NAMES-NEXT: "%step"
func.func @b(%out: memref<?xindex>, %sized: memref<?x?xf32>, %step: index) {
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %step, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c64, %sy = %c1, %sz = %c1) {
    %id = gpu.global_id x
    %size = memref.dim %sized, %c1 : memref<?x?xf32>
    %sum = arith.addi %size, %step : index
    memref.store %sum, %out[%id] : memref<?xindex>
    gpu.terminator
  }
  return
}

// OWN-LABEL: define {{.*}} @own(ptr %0, ptr %1, i64 %2, i64 %3, i64 %4, i64 %5)
// ALL-LABEL: define {{.*}} @own(ptr noalias %0)
// ALL: store i64 7
// A kernel that the program does not launch is for someone else.
// CHECK-LABEL: define {{.*}} @unlaunched(ptr %0, ptr %1, i64 %2, i64 %3, i64 %4)
gpu.module @kernels {
  gpu.func @own(%out: memref<?xindex>, %value: index) kernel {
    %c0 = arith.constant 0 : index
    memref.store %value, %out[%c0] : memref<?xindex>
    gpu.return
  }
  gpu.func @unlaunched(%out: memref<?xindex>) kernel {
    gpu.return
  }
}

func.func @main(%other: i32) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c7 = arith.constant 7 : index
  %c8 = arith.constant 8 : index
  %c64 = arith.constant 64 : index
  %factor = arith.constant 2.5 : f32
  %count = arith.constant 3 : i32
  %unused = arith.sitofp %other : i32 to f64
  %all = gpu.alloc(%c4, %c8) : memref<?x?xf32>
  %top = memref.cast %all : memref<?x?xf32> to !rows
  %bottom = memref.subview %all[%c2, 0] [%c2, %c8] [%c1, %c1] : memref<?x?xf32> to !rows
  call @a(%top, %factor, %count, %unused) : (!rows, f32, i32, f64) -> ()
  call @a(%bottom, %factor, %other, %unused) : (!rows, f32, i32, f64) -> ()
  %out = gpu.alloc(%c64) : memref<?xindex>
  call @b(%out, %all, %c1) : (memref<?xindex>, memref<?x?xf32>, index) -> ()
  gpu.launch_func @kernels::@own blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1) args(%out : memref<?xindex>, %c7 : index)
  return
}
}
