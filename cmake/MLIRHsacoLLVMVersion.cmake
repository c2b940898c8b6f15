# Sets `llvm_major`, in a checkout. `make install` writes the answer in place of this file.
execute_process(COMMAND "${CMAKE_CURRENT_LIST_DIR}/../scripts/llvm-major.sh"
                OUTPUT_VARIABLE llvm_major OUTPUT_STRIP_TRAILING_WHITESPACE)
