// A slot in a loop needs no dynamic stack, whatever is done with it within one round.
// RUN: mlir-hsaco %s --chip gfx942 -q -o %t 2>&1 | count 0
gpu.module @kernels {
  func.func private @pick(%any: memref<*xi32>, %at: index) -> i32 {
    %row = memref.cast %any : memref<*xi32> to memref<?xi32>
    %x = memref.load %row[%at] : memref<?xi32>
    return %x : i32
  }
  gpu.func @k(%data: memref<64xi32>, %count: index, %copies: i1) kernel {
    %1 = arith.constant 1 : index
    scf.for %i = %1 to %count step %1 {
      %row = scf.if %copies -> memref<64xi32> {
        %slot = memref.alloca() {alignment = 16} : memref<64xi32>
        %aligned = memref.assume_alignment %slot, 16 : memref<64xi32>
        memref.copy %data, %aligned : memref<64xi32> to memref<64xi32>
        scf.yield %aligned : memref<64xi32>
      } else {
        scf.yield %data : memref<64xi32>
      }
      %any = memref.cast %row : memref<64xi32> to memref<*xi32>
      %x = func.call @pick(%any, %i) : (memref<*xi32>, index) -> i32
      memref.store %x, %data[%1] : memref<64xi32>
    }
    gpu.return
  }
}
