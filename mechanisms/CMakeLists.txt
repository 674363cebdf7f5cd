find_package(muparser REQUIRED CONFIG)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(spinlab_mechanisms STATIC ${sources})
target_link_libraries(spinlab_mechanisms PUBLIC spinlab_scenes PRIVATE muparser::muparser Boost::headers)
target_precompile_headers(spinlab_mechanisms PRIVATE ${common_headers})
