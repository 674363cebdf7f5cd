find_package(Qt6 REQUIRED COMPONENTS Test)
file(GLOB sources CONFIGURE_DEPENDS *.cpp support/*.cpp workbench/*.cpp)
add_executable(spinlab-window-tests ${sources})
target_link_libraries(spinlab-window-tests PRIVATE spinlab_test_support spinlab_window Qt6::Test)
optimise_less(spinlab-window-tests -O0)
link_optimised_first(spinlab-window-tests ${window_libraries})
add_dependencies(spinlab-window-tests spinlab)

add_executable(spinlab-gallery-pictures tools/gallery_pictures.cpp)
optimise_less(spinlab-gallery-pictures -O0)
link_optimised_first(spinlab-gallery-pictures ${window_libraries})

set(SPINLAB_TEST_PRELOAD "" CACHE FILEPATH "A library that stays loaded in the window's tests")
mark_as_advanced(SPINLAB_TEST_PRELOAD)
set(properties TIMEOUT 300 RESOURCE_LOCK screen)
if(SPINLAB_TEST_PRELOAD)
    list(APPEND properties ENVIRONMENT LD_PRELOAD=${SPINLAB_TEST_PRELOAD})
endif()
gtest_discover_tests(spinlab-window-tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES ${properties})
add_test(NAME Layout.SuitsGermanToo
    COMMAND ${CMAKE_COMMAND} -E env SPINLAB_TEST_LANGUAGE=de
        $<TARGET_FILE:spinlab-window-tests> --gtest_filter=Layout.*)
set_tests_properties(Layout.SuitsGermanToo PROPERTIES ${properties})
