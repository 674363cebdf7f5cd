file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(spinlab_core STATIC ${sources})
target_link_libraries(spinlab_core PUBLIC spinlab_scenes PRIVATE fmt::fmt)
target_precompile_headers(spinlab_core PRIVATE ${common_headers})
