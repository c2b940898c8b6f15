"""Prints a kernel that multiplies tiles from LDS, with all its loads first, and a small one."""

SIDE, DEPTH = 6, 12

print("@tiles = addrspace(3) global [4096 x float] poison")
print("define amdgpu_kernel void @product(ptr addrspace(1) %out) #0 {")
print("  %id = call i32 @llvm.amdgcn.workitem.id.x()")
print("  %mine = getelementptr float, ptr addrspace(3) @tiles, i32 %id")
print("  store volatile float 1.0, ptr addrspace(3) %mine")
print("  call void @llvm.amdgcn.s.barrier()")
for n in range(2 * SIDE * DEPTH):
    print(f"  %p{n} = getelementptr float, ptr addrspace(3) %mine, i32 {n * 17}")
    print(f"  %v{n} = load float, ptr addrspace(3) %p{n}")
for cell in range(SIDE * SIDE):
    total = "0.0"
    for step in range(DEPTH):
        left, right = 2 * SIDE * step + cell // SIDE, 2 * SIDE * step + SIDE + cell % SIDE
        operands = f"float %v{left}, float %v{right}, float {total}"
        total = f"%s{cell}.{step}"
        print(f"  {total} = call float @llvm.fma.f32({operands})")
    print(f"  %q{cell} = getelementptr float, ptr addrspace(1) %out, i32 {cell * 1024}")
    print(f"  store float {total}, ptr addrspace(1) %q{cell}")
print("  ret void\n}")
print("define amdgpu_kernel void @small(ptr addrspace(1) %out) {")
print("  store float 1.0, ptr addrspace(1) %out\n  ret void\n}")
print('attributes #0 = { "amdgpu-flat-work-group-size"="1,1024" }')
