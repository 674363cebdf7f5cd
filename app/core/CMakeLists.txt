file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(spinlab_core STATIC ${sources})
target_link_libraries(spinlab_core PUBLIC spinlab_scenes PRIVATE fmt::fmt)
