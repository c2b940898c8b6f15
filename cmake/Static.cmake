# `MLIRHsaco::Static`, for a host with its own static MLIR. It is built against that MLIR, so an
# installation cannot have it.

function(_mlir_hsaco_ask_llvm variable)
  execute_process(COMMAND "${MLIR_HSACO_LLVM_CONFIG}" ${ARGN}
                  OUTPUT_VARIABLE answer OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  set(${variable} "${answer}" PARENT_SCOPE)
endfunction()

# A linker script that offers all of MLIR's and LLVM's archives. The linker takes only what is used,
# in any order. MLIR's own targets would not do: Debian's name the shared LLVM.
function(_mlir_hsaco_add_archives)
  _mlir_hsaco_ask_llvm(libdir --libdir)
  _mlir_hsaco_ask_llvm(system --link-static --system-libs support)
  file(GLOB archives "${libdir}/libMLIR*.a" "${libdir}/libLLVM*.a" "${libdir}/libPolly*.a")
  list(JOIN archives "\" \"" quoted)
  set(script "${CMAKE_CURRENT_BINARY_DIR}/archives.ld")
  file(CONFIGURE OUTPUT "${script}" CONTENT "GROUP(\"@quoted@\" AS_NEEDED(@system@))" @ONLY)

  add_library(MLIRHsacoArchives UNKNOWN IMPORTED GLOBAL)
  set_target_properties(MLIRHsacoArchives PROPERTIES IMPORTED_LOCATION "${script}")
  target_link_libraries(MLIRHsacoArchives INTERFACE stdc++ m pthread dl)
  set_property(GLOBAL PROPERTY MLIR_HSACO_LIBDIR "${libdir}")
  # The project may find MLIR only after it has added us.
  _mlir_hsaco_fit_host()
  cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _mlir_hsaco_fit_host)
endfunction()

function(_mlir_hsaco_fit_host)
  # Where the host's other targets bring the shared LLVM, this puts it after the archives. It then
  # has nothing to add, and is dropped.
  if(TARGET LLVM)
    target_link_libraries(MLIRHsacoArchives INTERFACE LLVM)
    target_link_options(MLIRHsacoArchives INTERFACE LINKER:--as-needed)
  endif()
  if(NOT MLIR_DIR)
    return()
  endif()
  get_property(libdir GLOBAL PROPERTY MLIR_HSACO_LIBDIR)
  file(REAL_PATH "${libdir}/cmake/mlir" ours)
  file(REAL_PATH "${MLIR_DIR}" hosts)
  if(NOT ours STREQUAL hosts)
    # This is an error only for a project that links the target.
    target_link_libraries(MLIRHsacoArchives INTERFACE
      "MLIRHsaco::Static needs the llvm-config that goes with MLIR_DIR: set MLIR_HSACO_LLVM_CONFIG")
  endif()
endfunction()

function(_mlir_hsaco_add_static library headers)
  _mlir_hsaco_add_archives()
  _mlir_hsaco_ask_llvm(includedir --includedir)
  _mlir_hsaco_ask_llvm(objects --obj-root)
  # A build tree has these four in place of one.
  foreach(folder "${includedir}" "${includedir}/../../mlir/include" "${objects}/include"
                 "${objects}/tools/mlir/include")
    if(EXISTS "${folder}/llvm" OR EXISTS "${folder}/mlir")
      list(APPEND headers "${folder}")
    endif()
  endforeach()

  add_library(MLIRHsaco::Static STATIC IMPORTED GLOBAL)
  set_target_properties(MLIRHsaco::Static PROPERTIES
    IMPORTED_LOCATION "${library}"
    INTERFACE_COMPILE_FEATURES cxx_std_17
    INTERFACE_INCLUDE_DIRECTORIES "${headers}"
    INTERFACE_LINK_LIBRARIES MLIRHsacoArchives)
  _mlir_hsaco_ask_llvm(has_rtti --has-rtti)
  if(NOT has_rtti)
    target_compile_options(MLIRHsaco::Static INTERFACE $<$<COMPILE_LANGUAGE:CXX>:-fno-rtti>)
  endif()
endfunction()
