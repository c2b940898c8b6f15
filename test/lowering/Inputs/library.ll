define float @triple(float %x) {
  %y = fmul float %x, 3.0
  ret float %y
}

define float @_mlir_ciface_add_seven(float %x) {
  %y = fadd float %x, 7.0
  ret float %y
}
