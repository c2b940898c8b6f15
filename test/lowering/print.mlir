// vector.print is one printf, and the user's text is no format.
// RUN: mlir-hsaco %s --chip gfx942 --emit mlir | FileCheck %s
// CHECK-DAG: "( ( %ld ), ( %ld ) )\0A\00"
// CHECK-DAG: "100%% \22sure\22\00"
gpu.module @kernels {
  gpu.func @show(%x: i8) kernel {
    %column = vector.broadcast %x : i8 to vector<2x1xi8>
    vector.print %column : vector<2x1xi8>
    vector.print str "100% \22sure\22"
    gpu.return
  }
}
