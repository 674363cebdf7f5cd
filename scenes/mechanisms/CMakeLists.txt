add_folder_library(mechanisms)
target_link_libraries(spinlab_mechanisms PUBLIC spinlab_scenes PRIVATE Boost::headers)

file(GLOB kinds CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/kinds kinds/*.cpp)
list(TRANSFORM kinds REPLACE "(.+)\\.cpp" "KIND(\\1)")
list(JOIN kinds " " kinds)
add_generated_include(spinlab_mechanisms kind_names.inc "#define SPINLAB_KINDS(KIND) ${kinds}")
