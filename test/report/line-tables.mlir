// With -g, the object has line tables for this file, and the same code.

// RUN: rm -rf %t && mkdir %t && cd %t
// DEFINE: %{compile} = mlir-hsaco %s --chip gfx942 --quiet --cache-dir cache
// RUN: %{compile} -o plain
// RUN: %{compile} -o lines -g
// RUN: llvm-dwarfdump --verify lines
// RUN: llvm-objdump -d -l lines | FileCheck %s --check-prefix=OBJECT
// RUN: llvm-readelf -S plain | not grep debug_line
// RUN: for name in plain lines; do llvm-objcopy -O binary -j .text $name $name.text; done
// RUN: cmp plain.text lines.text

// RUN: %hsaco-opt %s --gpu-lower-to-hsaco='chip=gfx942 debug-info' | %inspect --save from-pass
// RUN: cmp lines from-pass
// RUN: %{compile} -g -O0 -o unoptimized && llvm-dwarfdump --verify unoptimized
// RUN: %{compile} -g --split-kernels -o split && llvm-dwarfdump --verify split

// RUN: %{compile} -g --emit isa -o lines.s
// RUN: FileCheck %s --check-prefix=ISA < lines.s
// RUN: llvm-mc -triple amdgcn-amd-amdhsa -mcpu gfx942 -filetype obj lines.s -o /dev/null

gpu.module @kernels {
  func.func private @twice(%x: f32) -> f32 attributes {no_inline} {
    %sum = arith.addf %x, %x : f32
    return %sum : f32
  }

  // OBJECT-LABEL: <scale>:
  gpu.func @scale(%data: memref<64xf32>, %factor: f32) kernel {
    %i = gpu.thread_id x
    //      OBJECT: line-tables.mlir:[[#@LINE+5]]
    // OBJECT-NEXT: {{v_lshl|global_load}}
    //         ISA: .loc {{.*}} ; {{.*}}line-tables.mlir:[[#@LINE+3]]:12
    //    ISA-NEXT: ; [[#@LINE+2]]: %old = memref.load %data[%i] : memref<64xf32>
    //
    %old = memref.load %data[%i] : memref<64xf32>
    // An operation has the line of the front end's own source, of the callee in a call site.
    //      OBJECT: model.py:7
    //      OBJECT: v_mul_f32
    %new = arith.mulf %old, %factor : f32 loc(callsite("model.py":7:1 at "main.py":2:1))
    // Calls need some line, and library code has that of its call.
    %doubled = func.call @twice(%new) : (f32) -> f32 loc(unknown)
    //      OBJECT: line-tables.mlir:[[#@LINE+1]]
    %root = math.cbrt %doubled : f32
    memref.store %root, %data[%i] : memref<64xf32>
    gpu.return
  }

  gpu.func @idle() kernel {
    gpu.return loc(unknown)
  } loc(unknown)
}
