# The imported targets, for an installation and for `add_subdirectory` alike.

# Sets `llvm` to our LLVM's prefix and `llvm_major` to its version, or `problem` to what is wrong.
#
# MLIR's own package is not used: it needs the C language enabled, it fails unless every tool that
# it lists is installed, and its C API targets bring in a second, static MLIR.
function(_mlir_hsaco_find_llvm)
  set(problem "" PARENT_SCOPE)
  include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/MLIRHsacoLLVMVersion.cmake")
  if(LLVM_VERSION_MAJOR IN_LIST llvm_majors)
    set(llvm_majors ${LLVM_VERSION_MAJOR})
  endif()
  list(JOIN llvm_majors " or " wanted)
  if(LLVM_VERSION_MAJOR AND NOT LLVM_VERSION_MAJOR IN_LIST llvm_majors)
    set(problem "mlir-hsaco needs LLVM ${wanted}, but this project uses LLVM ${LLVM_VERSION_MAJOR}."
        PARENT_SCOPE)
    return()
  endif()

  # Where the project says, before the system's, whose plain llvm-config is often older.
  set(hints "")
  foreach(package_folder ${MLIR_DIR} ${LLVM_DIR})
    get_filename_component(hint "${package_folder}/../../../bin" ABSOLUTE)
    list(APPEND hints "${hint}")
  endforeach()
  find_program(MLIR_HSACO_LLVM_CONFIG llvm-config HINTS ${LLVM_TOOLS_BINARY_DIR} ${hints}
               NO_DEFAULT_PATH)
  list(TRANSFORM llvm_majors PREPEND llvm-config- OUTPUT_VARIABLE names)
  find_program(MLIR_HSACO_LLVM_CONFIG NAMES ${names} llvm-config
               DOC "The llvm-config of the LLVM ${wanted} that mlir-hsaco uses")
  execute_process(COMMAND "${MLIR_HSACO_LLVM_CONFIG}" --version --prefix
                  OUTPUT_VARIABLE answer ERROR_QUIET)

  string(REGEX MATCH "^([0-9]+)\\.[^\n]*\n([^\n]+)" matched "${answer}")
  if(matched AND CMAKE_MATCH_1 IN_LIST llvm_majors)
    set(llvm_major "${CMAKE_MATCH_1}" PARENT_SCOPE)
    set(llvm "${CMAKE_MATCH_2}" PARENT_SCOPE)
    return()
  endif()
  list(GET llvm_majors 0 first)
  string(CONCAT problem
         "mlir-hsaco needs LLVM ${wanted}, which ${MLIR_HSACO_LLVM_CONFIG} is not: "
         "install llvm-${first}-dev, or set MLIR_HSACO_LLVM_CONFIG to its llvm-config.")
  set(problem "${problem}" PARENT_SCOPE)
  # So that the next run looks again.
  unset(MLIR_HSACO_LLVM_CONFIG CACHE)
endfunction()

# Further arguments, such as GLOBAL, apply to the target.
function(_mlir_hsaco_add_shared llvm libraries headers)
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
endfunction()

# The targets that bring no MLIR into the project.
function(_mlir_hsaco_add_tools programs libraries)
  add_library(MLIRHsaco::Runtime SHARED IMPORTED ${ARGN})
  set_target_properties(MLIRHsaco::Runtime PROPERTIES
    IMPORTED_LOCATION "${libraries}/libmlir_hsaco_runtime.so"
    IMPORTED_NO_SONAME TRUE)

  add_executable(MLIRHsaco::Driver IMPORTED ${ARGN})
  set_target_properties(MLIRHsaco::Driver PROPERTIES IMPORTED_LOCATION "${programs}/mlir-hsaco")
endfunction()
