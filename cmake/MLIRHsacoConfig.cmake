# `find_package(MLIRHsaco)`. Every path is relative to this file, so an installation can move.

if(CMAKE_VERSION VERSION_LESS 3.22)
  set(MLIRHsaco_FOUND FALSE)
  set(MLIRHsaco_NOT_FOUND_MESSAGE "mlir-hsaco needs CMake 3.22 or later.")
  return()
endif()
cmake_policy(VERSION 3.22)

include("${CMAKE_CURRENT_LIST_DIR}/MLIRHsacoTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/MLIRHsacoAddCodeObject.cmake")

function(_mlir_hsaco_import)
  _mlir_hsaco_find_llvm()
  if(NOT problem AND NOT EXISTS "${llvm}/lib/libMLIR.so")
    string(CONCAT problem "libMLIR.so is not in ${llvm}/lib: install libmlir-${llvm_major}-dev. "
                          "For a static MLIR, use add_subdirectory and MLIRHsaco::Static.")
  endif()
  if(problem)
    set(MLIRHsaco_FOUND FALSE PARENT_SCOPE)
    set(MLIRHsaco_NOT_FOUND_MESSAGE "${problem}" PARENT_SCOPE)
    return()
  endif()
  # Links are followed first, since /lib is often one to /usr/lib.
  file(REAL_PATH "${CMAKE_CURRENT_FUNCTION_LIST_DIR}" here)
  get_filename_component(prefix "${here}/../../.." ABSOLUTE)
  _mlir_hsaco_add_shared("${llvm}" "${prefix}/lib" "${prefix}/include")
  _mlir_hsaco_add_tools("${prefix}/bin" "${prefix}/lib")
endfunction()

if(NOT TARGET MLIRHsaco::MLIRHsaco)
  _mlir_hsaco_import()
endif()
