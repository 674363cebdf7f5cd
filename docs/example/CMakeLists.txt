cmake_minimum_required(VERSION 3.22)
project(Example LANGUAGES CXX)

find_package(Spinlab 0.1 REQUIRED)
add_executable(example main.cpp)
target_link_libraries(example PRIVATE Spinlab::scenes)
