// What else the context has loaded changes no kernel. With NVVM's patterns among its own, MLIR
// would compute exp(x) - 1 and log(1 + x), which are 0 for a small x.

// RUN: objects() { %hsaco-opt --gpu-lower-to-hsaco='chip=gfx942 cache=false' | grep -o 'bin = ".*"'; }
// RUN: objects < %s > %t.expected
// RUN: (cat %s; echo 'llvm.func @other() attributes {nvvm.kernel}') | objects | diff - %t.expected

gpu.module @kernels {
  gpu.func @near_zero(%data: memref<f32>) kernel {
    %x = memref.load %data[] : memref<f32>
    %y = math.expm1 %x : f32
    %z = math.log1p %y : f32
    memref.store %z, %data[] : memref<f32>
    gpu.return
  }
}
