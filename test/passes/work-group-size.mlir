// A kernel's work-group limit comes from its known block size, its own attribute or the option.

// RUN: %compile %s --chip gfx942 | %metadata | FileCheck %s -DLIMIT=1024
// RUN: %compile %s --chip gfx942 --max-work-group-size 256 | %metadata | FileCheck %s -DLIMIT=256
// RUN: %compile %s --chip gfx1100 -O0 --max-work-group-size 32 | %metadata | FileCheck %s -DLIMIT=32
// CHECK:      .max_flat_workgroup_size: [[LIMIT]]{{$}}
// CHECK-NEXT: .name: unstated
// CHECK:      .max_flat_workgroup_size: 128{{$}}
// CHECK-NEXT: .name: known
// CHECK:      .max_flat_workgroup_size: 512{{$}}
// CHECK-NEXT: .name: stated

// A comparison that the range of the id decides is gone.
// RUN: %compile %s --chip gfx942 --max-work-group-size 256 | %isa | FileCheck %s --check-prefixes=FOLDED,KNOWN
// RUN: %compile %s --chip gfx942 | %isa \
// RUN:   | FileCheck %s --check-prefixes=COMPARED,KNOWN
// FOLDED-NOT:  v_cmp
// COMPARED:    v_cmp
// KNOWN-LABEL: <known>:
// KNOWN-NOT:   v_cmp
// KNOWN-LABEL: <stated>:
// KNOWN:       v_cmp

// RUN: not %compile %s --chip gfx942 --max-work-group-size 1025 2>&1 | FileCheck %s --check-prefix=BAD
// BAD: max-work-group-size is 1025, but must be 1 to 1024

gpu.module @sizes {
  llvm.func @unstated(%out: !llvm.ptr) attributes {rocdl.kernel} {
    %id = rocdl.workitem.id.x : i32
    %bound = llvm.mlir.constant(300 : i32) : i32
    %is_inside = llvm.icmp "ult" %id, %bound : i32
    llvm.store %is_inside, %out : i1, !llvm.ptr
    llvm.return
  }
  llvm.func @known(%out: !llvm.ptr)
      attributes {rocdl.kernel, gpu.known_block_size = array<i32: 32, 4, 1>} {
    %id = rocdl.workitem.id.y : i32
    %bound = llvm.mlir.constant(5 : i32) : i32
    %is_inside = llvm.icmp "ult" %id, %bound : i32
    llvm.store %is_inside, %out : i1, !llvm.ptr
    llvm.return
  }
  llvm.func @stated(%out: !llvm.ptr)
      attributes {rocdl.kernel, rocdl.flat_work_group_size = "1,512"} {
    %id = rocdl.workitem.id.x : i32
    %bound = llvm.mlir.constant(300 : i32) : i32
    %is_inside = llvm.icmp "ult" %id, %bound : i32
    llvm.store %is_inside, %out : i1, !llvm.ptr
    llvm.return
  }
}
