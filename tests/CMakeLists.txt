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
target_link_libraries(spinlab_test_support PUBLIC spinlab_explore spinlab_lab spinlab_workbench fmt::fmt Boost::headers GTest::gtest GTest::gmock)
add_dependencies(spinlab_test_support spinlab-cli)
# Only this file knows absolute paths, so that ccache can share the others between checkouts.
set_source_files_properties(support/paths.cpp PROPERTIES COMPILE_DEFINITIONS
    "SPINLAB_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";SPINLAB_PROGRAM_DIR=\"$<TARGET_FILE_DIR:spinlab-cli>\"")

add_executable(spinlab-tests)
set_target_properties(spinlab-tests PROPERTIES UNITY_BUILD_MODE GROUP)
# The tests of these folders are compiled together.
function(add_tests_in first)
    list(TRANSFORM ARGV APPEND /*.cpp OUTPUT_VARIABLE patterns)
    file(GLOB sources CONFIGURE_DEPENDS ${patterns})
    target_sources(spinlab-tests PRIVATE ${sources})
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${first})
endfunction()
add_tests_in(engine)
add_tests_in(figure presenter)
add_tests_in(scenes toys mechanisms workbench)
add_tests_in(lessons files tables explore lab cli ${system})
target_link_libraries(spinlab-tests PRIVATE spinlab_test_support Boost::headers GTest::gtest_main)
# Debian 12's Boost would otherwise use std::unary_function, which libc++ no longer has.
target_compile_definitions(spinlab-tests PRIVATE BOOST_NO_CXX98_FUNCTION_BASE=)
optimise_less(spinlab-tests -O0)
link_optimised_first(spinlab-tests ${computing_libraries} workbench test_support)
add_windows_resources(spinlab-tests)
gtest_discover_tests(spinlab-tests DISCOVERY_MODE PRE_TEST)

add_subdirectory(fuzz)

add_executable(spinlab-soak soak/main.cpp)
optimise_less(spinlab-soak -O0)
link_optimised_first(spinlab-soak ${computing_libraries} workbench test_support)
add_test(NAME Soak.ASeededShare COMMAND spinlab-soak 2000)
add_test(NAME Soak.RandomMechanisms COMMAND spinlab-soak 500 mechanisms)
add_test(NAME Soak.Crowds COMMAND spinlab-soak 40 crowds)
add_test(NAME Soak.AgainstStiffSprings COMMAND spinlab-soak 300 springs)
add_test(NAME Soak.RestatedPlayground COMMAND spinlab-soak 150 playground)
add_test(NAME Soak.TextbookMechanisms COMMAND spinlab-soak 1000 textbook)

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    add_test(NAME WebPage.InChromium COMMAND ${PROJECT_SOURCE_DIR}/scripts/test-page)
    set_tests_properties(WebPage.InChromium PROPERTIES SKIP_RETURN_CODE 77 COST 100
        ENVIRONMENT SPINLAB_PROGRAM_DIR=$<TARGET_FILE_DIR:spinlab-cli>)
endif()

# The window's tests drive it through X11 and a POSIX shell.
if(SPINLAB_WINDOW AND NOT WIN32)
    add_subdirectory(window)
endif()
