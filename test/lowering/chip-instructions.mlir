// What has an instruction on the chip gets it, and what has none gets a loop or arithmetic.
// RUN: mlir-hsaco %s --chip gfx942 --emit isa | FileCheck %s --check-prefixes=CHECK,GFX942
// RUN: mlir-hsaco %s --chip gfx950 --emit isa | FileCheck %s --check-prefixes=CHECK,GFX950
// RUN: mlir-hsaco %s --chip gfx1030 --emit isa | FileCheck %s --check-prefixes=CHECK,GFX1030
gpu.module @kernels {
  // CHECK-LABEL: {{^}}butterfly:
  // GFX942: ds_swizzle_b32
  // GFX950: v_permlane16_swap_b32
  // GFX1030: {{ds_bpermute_b32|v_permlanex16_b32}}
  gpu.func @butterfly(%data: memref<64xf32>) kernel {
    %me = gpu.thread_id x
    %distance = arith.constant 16 : i32
    %width = arith.constant 64 : i32
    %x = memref.load %data[%me] : memref<64xf32>
    %y, %valid = gpu.shuffle xor %x, %distance, %width : f32
    memref.store %y, %data[%me] : memref<64xf32>
    gpu.return
  }

  // CHECK-LABEL: {{^}}one_wave:
  // CHECK-NOT: {{s_barrier|s_cbranch}}
  // CHECK: s_endpgm
  gpu.func @one_wave(%data: memref<32xf32>) kernel attributes {known_block_size = array<i32: 32, 1, 1>} {
    %me = gpu.thread_id x
    %x = memref.load %data[%me] : memref<32xf32>
    %sum = gpu.all_reduce add %x uniform {} : (f32) -> f32
    memref.store %sum, %data[%me] : memref<32xf32>
    gpu.return
  }

  // CHECK-LABEL: {{^}}fnuz:
  // GFX942: v_cvt_f32_fp8
  // GFX950-NOT: fp8
  // CHECK: s_endpgm
  gpu.func @fnuz(%from: memref<f8E4M3FNUZ>, %to: memref<f32>) kernel {
    %x = memref.load %from[] : memref<f8E4M3FNUZ>
    %y = arith.extf %x : f8E4M3FNUZ to f32
    memref.store %y, %to[] : memref<f32>
    gpu.return
  }

  // CHECK-LABEL: {{^}}ocp:
  // GFX942-NOT: fp8
  // GFX950: v_cvt_f32_fp8
  // CHECK: s_endpgm
  gpu.func @ocp(%from: memref<f8E4M3FN>, %to: memref<f32>) kernel {
    %x = memref.load %from[] : memref<f8E4M3FN>
    %y = arith.extf %x : f8E4M3FN to f32
    memref.store %y, %to[] : memref<f32>
    gpu.return
  }

  // CHECK-LABEL: {{^}}buffer_sum:
  // GFX942: buffer_atomic_add_f32
  // GFX1030: buffer_atomic_cmpswap
  gpu.func @buffer_sum(%sums: memref<8xf32>, %i: i32, %x: f32) kernel {
    amdgpu.raw_buffer_atomic_fadd %x -> %sums[%i] : f32 -> memref<8xf32>, i32
    gpu.return
  }

  // CHECK-LABEL: {{^}}squares:
  // CHECK-NOT: v_frexp
  // CHECK: v_{{(pk_)?}}mul_f32
  // CHECK-NOT: v_frexp
  gpu.func @squares(%data: memref<vector<2xf32>>) kernel {
    %two = arith.constant dense<2> : vector<2xi64>
    %x = memref.load %data[] : memref<vector<2xf32>>
    %y = math.fpowi %x, %two : vector<2xf32>, vector<2xi64>
    memref.store %y, %data[] : memref<vector<2xf32>>
    gpu.return
  }

  // CHECK-LABEL: {{^}}assertion:
  // CHECK: s_trap 2
  gpu.func @assertion(%holds: i1) kernel {
    cf.assert %holds, "a \22quoted\22 reason"
    gpu.return
  }
}
