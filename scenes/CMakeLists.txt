file(GLOB sources CONFIGURE_DEPENDS *.cpp kit/*.cpp)
add_library(spinlab_scenes STATIC ${sources})
target_link_libraries(spinlab_scenes PUBLIC spinlab_engine PRIVATE fmt::fmt)
