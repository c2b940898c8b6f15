# For `add_subdirectory`: builds with cargo, and gives what `find_package(MLIRHsaco)` gives, and
# `MLIRHsaco::Static`.
cmake_minimum_required(VERSION 3.22)
project(MLIRHsaco LANGUAGES NONE)

include("${CMAKE_CURRENT_LIST_DIR}/Static.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/MLIRHsacoTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/MLIRHsacoAddCodeObject.cmake")

set(MLIR_HSACO_CARGO_PROFILE release CACHE STRING "Cargo's profile for mlir-hsaco")
set(MLIR_HSACO_CARGO_TARGET_DIR "${CMAKE_CURRENT_BINARY_DIR}/cargo"
    CACHE PATH "Where cargo builds mlir-hsaco")
find_program(MLIR_HSACO_CARGO cargo HINTS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin")
if(NOT MLIR_HSACO_CARGO)
  message(FATAL_ERROR "Building mlir-hsaco needs Rust: put cargo on PATH, or set MLIR_HSACO_CARGO.")
endif()
_mlir_hsaco_find_llvm()
if(problem)
  message(FATAL_ERROR "${problem}")
endif()

get_filename_component(checkout "${CMAKE_CURRENT_LIST_DIR}" DIRECTORY)
string(REGEX REPLACE "^dev$" "debug" profile_folder "${MLIR_HSACO_CARGO_PROFILE}")
set(built "${MLIR_HSACO_CARGO_TARGET_DIR}/${profile_folder}")

set(headers "${checkout}/mlir-plugin/include")
set(cargo "${CMAKE_COMMAND}" -E env "LLVM_SYS_${llvm_major}1_PREFIX=${llvm}" "${MLIR_HSACO_CARGO}")
set(flags --locked --profile "${MLIR_HSACO_CARGO_PROFILE}" --target-dir "${MLIR_HSACO_CARGO_TARGET_DIR}")
if(NOT llvm_major EQUAL 22)
  list(APPEND flags --features llvm-${llvm_major})
endif()

set(products "${built}/libmlir_hsaco_runtime.so" "${built}/mlir-hsaco")
set(targets Driver Runtime)
_mlir_hsaco_add_tools("${built}" "${built}" GLOBAL)
if(EXISTS "${llvm}/lib/libMLIR.so" AND EXISTS "${llvm}/lib/libLLVM.so")
  list(APPEND products "${built}/libmlir_hsaco.so")
  list(APPEND targets MLIRHsaco)
  set(packages "")
  _mlir_hsaco_add_shared("${llvm}" "${built}" "${headers}" GLOBAL)
else()
  _mlir_hsaco_ask_llvm(libdir --libdir)
  if(NOT EXISTS "${libdir}/libMLIRIR.a")
    message(FATAL_ERROR "MLIR is not in ${libdir}: install libmlir-${llvm_major}-dev, or build it first.")
  endif()
  message(STATUS "This LLVM has no shared MLIR, so MLIRHsaco::Static is the library to link")
  set(packages -p mlir-hsaco -p mlir-hsaco-runtime --features static)
endif()

# These run whenever they are needed, since only cargo knows what is out of date.
add_custom_target(MLIRHsacoCargo ALL
  COMMAND ${cargo} build ${flags} ${packages}
  BYPRODUCTS ${products}
  WORKING_DIRECTORY "${checkout}"
  COMMENT "Building mlir-hsaco with cargo"
  USES_TERMINAL VERBATIM)
foreach(target ${targets})
  add_dependencies(MLIRHsaco::${target} MLIRHsacoCargo)
endforeach()

add_custom_target(MLIRHsacoCargoStatic
  COMMAND ${cargo} rustc ${flags} -p mlir-hsaco-capi --features static --crate-type staticlib
  BYPRODUCTS "${built}/libmlir_hsaco.a"
  WORKING_DIRECTORY "${checkout}"
  COMMENT "Building mlir-hsaco with cargo, for a static MLIR"
  USES_TERMINAL VERBATIM)
_mlir_hsaco_add_static("${built}/libmlir_hsaco.a" "${headers}")
add_dependencies(MLIRHsaco::Static MLIRHsacoCargoStatic)
