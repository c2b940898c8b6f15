cmake_minimum_required(VERSION 3.22)
project(Example C CXX)

find_package(MLIR REQUIRED CONFIG)
add_subdirectory(mlir-hsaco EXCLUDE_FROM_ALL)
add_executable(example main.cpp)
target_link_libraries(example PRIVATE MLIRParser MLIRHsaco::Static)
