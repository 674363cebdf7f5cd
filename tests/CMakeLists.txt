find_package(GTest REQUIRED CONFIG)
include(GoogleTest)

# The folders with this name hold what only one kind of system can do.
if(WIN32)
    set(system windows)
    # The macros of windows.h must not reach other files.
    file(GLOB sources CONFIGURE_DEPENDS windows/*.cpp support/windows/*.cpp)
    set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
else()
    set(system posix)
endif()

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp support/${system}/*.cpp)
add_library(spinlab_test_support STATIC ${sources})
target_link_libraries(spinlab_test_support PUBLIC spinlab_core fmt::fmt Boost::headers GTest::gtest GTest::gmock)
add_dependencies(spinlab_test_support spinlab-cli)
# Only this file knows absolute paths, so that ccache can share the others between checkouts.
set_source_files_properties(support/paths.cpp PROPERTIES COMPILE_DEFINITIONS
    "SPINLAB_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";SPINLAB_PROGRAM_DIR=\"$<TARGET_FILE_DIR:spinlab-cli>\"")

file(GLOB sources CONFIGURE_DEPENDS engine/*.cpp scenes/*.cpp toys/*.cpp mechanisms/*.cpp workbench/*.cpp core/*.cpp
    lab/*.cpp cli/*.cpp ${system}/*.cpp)
add_executable(spinlab-tests ${sources})
target_link_libraries(spinlab-tests PRIVATE spinlab_test_support Boost::headers GTest::gtest_main)
# Debian 12's Boost would otherwise use std::unary_function, which libc++ no longer has.
set_source_files_properties(engine/trigonometry_test.cpp PROPERTIES COMPILE_DEFINITIONS BOOST_NO_CXX98_FUNCTION_BASE)
# The code under test is optimised. Optimising the tests too would cost far more to build than it saves to run.
target_compile_options(spinlab-tests PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>)
target_precompile_headers(spinlab-tests PRIVATE ${common_headers} <gmock/gmock.h>)
add_windows_resources(spinlab-tests)
gtest_discover_tests(spinlab-tests DISCOVERY_MODE PRE_TEST)

add_subdirectory(fuzz)

add_executable(spinlab-soak soak/main.cpp)
target_link_libraries(spinlab-soak PRIVATE spinlab_test_support)
add_test(NAME Soak.ASeededShare COMMAND spinlab-soak 2000)
add_test(NAME Soak.RandomMechanisms COMMAND spinlab-soak 500 mechanisms)
add_test(NAME Soak.Crowds COMMAND spinlab-soak 40 crowds)
add_test(NAME Soak.AgainstStiffSprings COMMAND spinlab-soak 300 springs)
add_test(NAME Soak.RestatedPlayground COMMAND spinlab-soak 150 playground)
add_test(NAME Soak.TextbookMechanisms COMMAND spinlab-soak 1000 textbook)

# The window's tests drive it through X11 and a POSIX shell.
if(SPINLAB_WINDOW AND NOT WIN32)
    add_subdirectory(window)
endif()
