// Other vendors' operations and intrinsics, and intrinsics that do not exist.
// RUN: %verify{chip=gfx942}

gpu.module @operation {
  llvm.func @sync() attributes {rocdl.kernel} {
    // expected-error @below {{'nvvm.exit' is for another vendor's GPUs}}
    nvvm.exit
    llvm.return
  }
}

// -----

gpu.module @cuda {
  llvm.func @cuda(%out: !llvm.ptr<1>) attributes {rocdl.kernel} {
    // expected-error @below {{'cuda' uses 'llvm.nvvm.read.ptx.sreg.laneid', an intrinsic for another target (nvvm)}}
    %r = llvm.call_intrinsic "llvm.nvvm.read.ptx.sreg.laneid"() : () -> i32
    llvm.store %r, %out : i32, !llvm.ptr<1>
    llvm.return
  }
}

// -----

gpu.module @host {
  llvm.func @host() attributes {rocdl.kernel} {
    // expected-error @below {{an intrinsic for another target (x86)}}
    llvm.call_intrinsic "llvm.x86.sse2.pause"() : () -> ()
    llvm.return
  }
}

// -----

gpu.module @invented {
  llvm.func @invented() attributes {rocdl.kernel} {
    // expected-error @below {{llvm.amdgcn.teleport}}
    llvm.call_intrinsic "llvm.amdgcn.teleport"() : () -> ()
    llvm.return
  }
}

// -----

gpu.module @declared {
  llvm.func @llvm.teleport()
  llvm.func @traveller() attributes {rocdl.kernel} {
    // expected-error @below {{'traveller' uses 'llvm.teleport', which is no intrinsic}}
    llvm.call @llvm.teleport() : () -> ()
    llvm.return
  }
}
