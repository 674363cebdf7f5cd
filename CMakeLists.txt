cmake_minimum_required(VERSION 3.22)
project(Spinlab VERSION 0.1.0 DESCRIPTION "A demonstrator of rolling, slipping and spinning" LANGUAGES CXX)

option(SPINLAB_WINDOW "Build the window. Off builds the engine and spinlab-cli without Qt." ON)
option(SPINLAB_TESTS "Build the tests" OFF)
option(SPINLAB_BENCHMARKS "Build the benchmarks, beside whichever peers are installed" OFF)
option(SPINLAB_WERROR "Treat warnings as errors" OFF)
# Compiling files in groups shortens a first build, and lengthens the one after a small edit.
set(CMAKE_UNITY_BUILD ON CACHE BOOL "Compile the files of a target in groups")
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0 CACHE STRING "Files in a group, or 0 for all of a target")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
    add_compile_options(
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wold-style-cast -Wnon-virtual-dtor -Woverloaded-virtual
        -Wimplicit-fallthrough -Wformat=2
        -Wno-sign-conversion # Eigen and Qt index with signed numbers, the standard library with unsigned ones.
        -Wno-missing-field-initializers # Designated initializers leave fields at their defaults on purpose.
        -ffp-contract=off # Fused multiply-adds would make results differ between processors.
        -fno-math-errno
        # In a group, GCC takes each source for a header, where a type from an unnamed namespace would be a mistake.
        $<$<AND:$<BOOL:${CMAKE_UNITY_BUILD}>,$<CXX_COMPILER_ID:GNU>>:-Wno-subobject-linkage>
        # GCC takes the copy of an empty std::optional for a read of its value.
        $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>
        $<$<BOOL:${SPINLAB_WERROR}>:-Werror>)
endif()

include(cmake/windows.cmake)

# Asked for 3.4, Eigen 5 would decline.
find_package(Eigen3 REQUIRED NO_MODULE)
if(Eigen3_VERSION VERSION_LESS 3.4)
    message(FATAL_ERROR "Spinlab needs Eigen 3.4 or later, and found ${Eigen3_VERSION}")
endif()
find_package(Boost 1.74 REQUIRED CONFIG)
find_package(fmt REQUIRED)
find_package(Threads REQUIRED)

include(cmake/libraries.cmake)

# Each folder links only to those above it.
add_subdirectory(engine)
add_subdirectory(scenes)
foreach(folder files tables lessons explore lab workbench figure presenter web cli)
    if(NOT (EMSCRIPTEN AND folder MATCHES "explore|lab|workbench|cli"))
        add_subdirectory(app/${folder})
    endif()
endforeach()
if(EMSCRIPTEN)
    return()
endif()
if(SPINLAB_WINDOW)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets PrintSupport 3DCore 3DRender)
    # QCustomPlot comes with no CMake package, and each distribution gives its library another name.
    find_path(QCUSTOMPLOT_INCLUDE_DIR qcustomplot.h REQUIRED)
    find_library(QCUSTOMPLOT_LIBRARY NAMES QCustomPlotQt6 qcustomplot-qt6 qcustomplot2 qcustomplot REQUIRED)
    find_package(GIF 5.1 REQUIRED)
    find_path(IMAGEQUANT_INCLUDE_DIR libimagequant.h REQUIRED)
    find_library(IMAGEQUANT_LIBRARY imagequant REQUIRED)
    add_subdirectory(app/window)
endif()
if(SPINLAB_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(SPINLAB_BENCHMARKS)
    add_subdirectory(tests/benchmarks)
endif()

include(cmake/install.cmake)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    include(cmake/package.cmake)
endif()
