# The imported targets, for an installation and for `add_subdirectory` alike.

# Sets `prefix_variable` to our LLVM's prefix, or `problem_variable` to what is wrong.
#
# MLIR's own package is not used: it needs the C language enabled, it fails unless every tool that
# it lists is installed, and its C API targets bring in a second, static MLIR.
function(_mlir_hsaco_find_llvm prefix_variable problem_variable)
  set(${problem_variable} "" PARENT_SCOPE)
  include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/MLIRHsacoLLVMVersion.cmake")
  if(LLVM_VERSION_MAJOR AND NOT LLVM_VERSION_MAJOR EQUAL ${llvm_major})
    set(${problem_variable}
        "mlir-hsaco needs LLVM ${llvm_major}, but this project uses LLVM ${LLVM_VERSION_MAJOR}."
        PARENT_SCOPE)
    return()
  endif()

  set(hints ${LLVM_TOOLS_BINARY_DIR})
  foreach(package_folder ${MLIR_DIR} ${LLVM_DIR})
    get_filename_component(hint "${package_folder}/../../../bin" ABSOLUTE)
    list(APPEND hints "${hint}")
  endforeach()
  # Where the project says, before the system's, whose plain llvm-config is often older.
  find_program(MLIR_HSACO_LLVM_CONFIG llvm-config HINTS ${hints} NO_DEFAULT_PATH)
  find_program(MLIR_HSACO_LLVM_CONFIG NAMES llvm-config-${llvm_major} llvm-config
               DOC "The llvm-config of the LLVM ${llvm_major} that mlir-hsaco uses")
  execute_process(COMMAND "${MLIR_HSACO_LLVM_CONFIG}" --version --prefix
                  OUTPUT_VARIABLE answer ERROR_QUIET)

  if(NOT answer MATCHES "^${llvm_major}\\.[^\n]*\n([^\n]+)")
    string(CONCAT problem
           "mlir-hsaco needs LLVM ${llvm_major}, which ${MLIR_HSACO_LLVM_CONFIG} is not: "
           "install llvm-${llvm_major}-dev, or set MLIR_HSACO_LLVM_CONFIG to its llvm-config.")
  elseif(NOT EXISTS "${CMAKE_MATCH_1}/lib/libMLIR.so")
    set(problem "libMLIR.so is not in ${CMAKE_MATCH_1}/lib: install libmlir-${llvm_major}-dev.")
  else()
    set(${prefix_variable} "${CMAKE_MATCH_1}" PARENT_SCOPE)
    return()
  endif()
  # So that the next run looks again.
  unset(MLIR_HSACO_LLVM_CONFIG CACHE)
  set(${problem_variable} "${problem}" PARENT_SCOPE)
endfunction()

# Further arguments, such as GLOBAL, apply to each target.
function(_mlir_hsaco_add_targets llvm programs libraries headers)
  if(EXISTS "${llvm}/lib/libMLIR-C.so")
    set(c_api "${llvm}/lib/libMLIR-C.so")
  else()
    # The linker takes nothing from these unless the program calls MLIR's C API.
    file(GLOB archives "${llvm}/lib/libMLIRCAPI*.a")
    set(c_api -Wl,--start-group ${archives} -Wl,--end-group)
  endif()

  add_library(MLIRHsaco::MLIRHsaco SHARED IMPORTED ${ARGN})
  set_target_properties(MLIRHsaco::MLIRHsaco PROPERTIES
    IMPORTED_LOCATION "${libraries}/libmlir_hsaco.so"
    IMPORTED_SONAME libmlir_hsaco.so
    INTERFACE_COMPILE_FEATURES cxx_std_17
    INTERFACE_INCLUDE_DIRECTORIES "${headers};${llvm}/include"
    INTERFACE_LINK_LIBRARIES "${c_api};${llvm}/lib/libMLIR.so;${llvm}/lib/libLLVM.so;stdc++;m")

  add_library(MLIRHsaco::Runtime SHARED IMPORTED ${ARGN})
  set_target_properties(MLIRHsaco::Runtime PROPERTIES
    IMPORTED_LOCATION "${libraries}/libmlir_hsaco_runtime.so"
    IMPORTED_NO_SONAME TRUE)

  add_executable(MLIRHsaco::Driver IMPORTED ${ARGN})
  set_target_properties(MLIRHsaco::Driver PROPERTIES IMPORTED_LOCATION "${programs}/mlir-hsaco")
endfunction()
