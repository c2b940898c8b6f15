; With `!dbg`, a diagnostic is at the line of the producer's source, in text and in bitcode.

; RUN: not mlir-hsaco %s --chip gfx942 2>&1 | FileCheck %s --check-prefixes CHECK,TEXT
; RUN: llvm-as %s -o %t.bc && not mlir-hsaco %t.bc --chip gfx942 2>&1 | FileCheck %s

; An instruction that has no line gets its function's.
; RUN: sed 's/line: 7, column: 12/line: 0/; s/, inlinedAt: !6//; s/scope: !4/scope: !3/' %s \
; RUN:   | not mlir-hsaco - --chip gfx942 2>&1 | FileCheck %s --check-prefix FUNCTION
; FUNCTION: {{^}}/project/kernels.py:20:1: error:

; Debug information that is itself broken is an error, and no crash.
; RUN: sed 's/scope: !4/scope: !0/; s/inlinedAt: !6/inlinedAt: !1/' %s \
; RUN:   | not mlir-hsaco - --chip gfx942 2>&1 | grep 'error: invalid LLVM IR'

; The text of such a module can be assembled again.
; RUN: sed 's/@missing/@llvm.amdgcn.s.barrier/' %s | mlir-hsaco - --chip gfx942 -q -o %t.s
; RUN: mlir-hsaco %t.s -q -o %t.hsaco

; CHECK: {{^}}/project/kernels.py:7:12: error: {{.*}}'missing'
; CHECK: {{^}}/project/kernels.py:22:5: note: called from here
; TEXT: producer-lines.ll:[[#@LINE+2]]:3: note: in this LLVM IR
define amdgpu_kernel void @kernel() !dbg !3 {
  call void @missing(), !dbg !5
  ret void, !dbg !6
}

declare void @missing()

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2, emissionKind: LineTablesOnly)
!2 = !DIFile(filename: "kernels.py", directory: "/project")
!3 = distinct !DISubprogram(name: "kernel", file: !2, line: 20, type: !7, spFlags: DISPFlagDefinition, unit: !1)
!4 = distinct !DISubprogram(name: "helper", file: !2, line: 6, type: !7, spFlags: DISPFlagDefinition, unit: !1)
!5 = !DILocation(line: 7, column: 12, scope: !4, inlinedAt: !6)
!6 = !DILocation(line: 22, column: 5, scope: !3)
!7 = !DISubroutineType(types: !{})
