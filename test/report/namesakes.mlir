// Objects with one module name and one chip each get a report and a dump, in the program's order.

// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %hsaco-opt %s --gpu-to-hsaco-binary='report-dir=reports dump-dir=dumps' -o /dev/null
// RUN: grep '"code_object_version": 5' reports/twin.gfx90a.json
// RUN: grep '"code_object_version": 4' reports/twin.gfx90a.2.json
// RUN: grep '"name": "nested"' reports/twin.gfx90a.3.json
// RUN: ls dumps | count 3

gpu.module @twin [#rocdl.target<chip = "gfx90a", abi = "500">, #rocdl.target<chip = "gfx90a", abi = "400">] {
  llvm.func @idle() attributes {gpu.kernel, rocdl.kernel} {
    llvm.return
  }
}

module {
  gpu.module @twin [#rocdl.target<chip = "gfx90a">] {
    llvm.func @nested() attributes {gpu.kernel, rocdl.kernel} {
      llvm.return
    }
  }
}
