# For `add_subdirectory`: builds with cargo, and gives what `find_package(MLIRHsaco)` gives.
cmake_minimum_required(VERSION 3.22)
project(MLIRHsaco LANGUAGES NONE)

include("${CMAKE_CURRENT_LIST_DIR}/MLIRHsacoLLVMVersion.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/MLIRHsacoTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/MLIRHsacoAddCodeObject.cmake")

set(MLIR_HSACO_CARGO_PROFILE release CACHE STRING "Cargo's profile for mlir-hsaco")
set(MLIR_HSACO_CARGO_TARGET_DIR "${CMAKE_CURRENT_BINARY_DIR}/cargo"
    CACHE PATH "Where cargo builds mlir-hsaco")
find_program(MLIR_HSACO_CARGO cargo HINTS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin")
if(NOT MLIR_HSACO_CARGO)
  message(FATAL_ERROR "Building mlir-hsaco needs Rust: put cargo on PATH, or set MLIR_HSACO_CARGO.")
endif()
_mlir_hsaco_find_llvm(llvm problem)
if(problem)
  message(FATAL_ERROR "${problem}")
endif()

get_filename_component(checkout "${CMAKE_CURRENT_LIST_DIR}" DIRECTORY)
string(REGEX REPLACE "^dev$" "debug" profile_folder "${MLIR_HSACO_CARGO_PROFILE}")
set(built "${MLIR_HSACO_CARGO_TARGET_DIR}/${profile_folder}")

# It runs in every build, since only cargo knows what is out of date.
add_custom_target(MLIRHsacoCargo ALL
  COMMAND "${CMAKE_COMMAND}" -E env "LLVM_SYS_${llvm_major}1_PREFIX=${llvm}"
          "${MLIR_HSACO_CARGO}" build --locked --profile "${MLIR_HSACO_CARGO_PROFILE}"
          --target-dir "${MLIR_HSACO_CARGO_TARGET_DIR}"
  BYPRODUCTS "${built}/libmlir_hsaco.so" "${built}/libmlir_hsaco_runtime.so" "${built}/mlir-hsaco"
  WORKING_DIRECTORY "${checkout}"
  COMMENT "Building mlir-hsaco with cargo"
  USES_TERMINAL VERBATIM)

_mlir_hsaco_add_targets("${llvm}" "${built}" "${built}" "${checkout}/mlir-plugin/include" GLOBAL)
foreach(target MLIRHsaco Driver Runtime)
  add_dependencies(MLIRHsaco::${target} MLIRHsacoCargo)
endforeach()
