find_package(GTest REQUIRED CONFIG)
include(GoogleTest)

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
add_library(spinlab_test_support STATIC ${sources})
target_link_libraries(spinlab_test_support PUBLIC spinlab_core fmt::fmt GTest::gtest GTest::gmock)
add_dependencies(spinlab_test_support spinlab-cli)
# Only this file knows absolute paths, so that ccache can share the others between checkouts.
set_source_files_properties(support/paths.cpp PROPERTIES COMPILE_DEFINITIONS
    "SPINLAB_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";SPINLAB_PROGRAM_DIR=\"$<TARGET_FILE_DIR:spinlab-cli>\"")

file(GLOB sources CONFIGURE_DEPENDS engine/*.cpp scenes/*.cpp mechanisms/*.cpp workbench/*.cpp core/*.cpp cli/*.cpp)
add_executable(spinlab-tests ${sources})
target_link_libraries(spinlab-tests PRIVATE spinlab_test_support GTest::gtest_main)
# The code under test is optimised. Optimising the tests too would cost far more to build than it saves to run.
target_compile_options(spinlab-tests PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>)
target_precompile_headers(spinlab-tests PRIVATE ${common_headers} <gmock/gmock.h>)
gtest_discover_tests(spinlab-tests DISCOVERY_MODE PRE_TEST)

add_subdirectory(fuzz)

add_executable(spinlab-soak soak/main.cpp)
target_link_libraries(spinlab-soak PRIVATE spinlab_test_support)
add_test(NAME Soak.ASeededShare COMMAND spinlab-soak 2000)
add_test(NAME Soak.RandomMechanisms COMMAND spinlab-soak 500 mechanisms)

if(SPINLAB_WINDOW)
    add_subdirectory(window)
endif()
