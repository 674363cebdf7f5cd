file(GLOB sources CONFIGURE_DEPENDS *.cpp builtin/*.cpp toys/*.cpp kit/*.cpp)
add_library(spinlab_scenes STATIC ${sources})
target_link_libraries(spinlab_scenes PUBLIC spinlab_engine spinlab_language PRIVATE $<BUILD_INTERFACE:Boost::headers>)
target_precompile_headers(spinlab_scenes PRIVATE ${common_headers})
# Every scene's file uses the same names for its own types.
file(GLOB scene_sources CONFIGURE_DEPENDS builtin/*.cpp toys/*.cpp)
set_source_files_properties(${scene_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
