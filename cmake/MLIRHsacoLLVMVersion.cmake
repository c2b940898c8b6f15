# Sets `llvm_majors` to those that a checkout builds with. `make install` writes the one that it was
# built with in place of this file.
file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/../scripts/llvm-versions.txt" llvm_majors)
separate_arguments(llvm_majors)
