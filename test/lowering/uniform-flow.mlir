// gpu.all_reduce is accepted wherever all work-items are sure to come, and nowhere else.
// RUN: %hsaco-opt %s --verify-diagnostics --gpu-lower-to-hsaco=chip=gfx942 -o /dev/null
// RUN: mlir-opt %s --convert-scf-to-cf --mlir-print-debuginfo \
// RUN:   | not mlir-hsaco - --chip gfx942 -o %t/ 2>&1 | grep -c 'error: ' | grep -x 2

gpu.module @accepted {
  func.func private @rounds(%x: i32, %count: index) {
    %1 = arith.constant 1 : index
    scf.for %i = %1 to %count step %1 {
      %sum = gpu.all_reduce add %x {} : (i32) -> i32
    }
    return
  }
  gpu.func @k(%data: memref<?xi32>, %count: index, %limit: i32) kernel {
    %me = gpu.thread_id x
    %is_inside = arith.cmpi ult, %me, %count : index
    %x = scf.if %is_inside -> i32 {
      %x = memref.load %data[%me] : memref<?xi32>
      scf.yield %x : i32
    } else {
      scf.yield %limit : i32
    }
    func.call @rounds(%x, %count) : (i32, index) -> ()
    scf.while : () -> () {
      %sum = gpu.all_reduce add %x {} : (i32) -> i32
      %goes_on = arith.cmpi ult, %sum, %limit : i32
      scf.condition(%goes_on)
    } do {
      scf.yield
    }
    gpu.return
  }
}

gpu.module @own_count {
  func.func private @rounds(%x: i32, %count: index) {
    %1 = arith.constant 1 : index
    scf.for %i = %1 to %count step %1 {
      // expected-error @below {{perhaps not all work-items}}
      %sum = gpu.all_reduce add %x {} : (i32) -> i32
    }
    return
  }
  gpu.func @k(%x: i32, %count: index) kernel {
    %me = gpu.thread_id x
    func.call @rounds(%x, %count) : (i32, index) -> ()
    func.call @rounds(%x, %me) : (i32, index) -> ()
    gpu.return
  }
}

// Each side gives a uniform value, but work-items take different sides.
gpu.module @own_choice {
  gpu.func @k(%x: i32, %a: i1, %b: i1) kernel {
    %me = gpu.thread_id x
    %is_odd = arith.index_cast %me : index to i1
    cf.cond_br %is_odd, ^joined(%a : i1), ^joined(%b : i1)
  ^joined(%chosen: i1):
    cf.cond_br %chosen, ^reduce, ^done
  ^reduce:
    // expected-error @below {{perhaps not all work-items}}
    %sum = gpu.all_reduce add %x {} : (i32) -> i32
    cf.br ^done
  ^done:
    gpu.return
  }
}
