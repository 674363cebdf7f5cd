find_package(Iconv REQUIRED) # On Linux it comes with the C library.
find_package(tomlplusplus 3.3 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(spinlab_core STATIC ${sources})
target_link_libraries(spinlab_core PUBLIC spinlab_mechanisms
    PRIVATE fmt::fmt Boost::headers Iconv::Iconv tomlplusplus::tomlplusplus)
target_precompile_headers(spinlab_core PRIVATE ${common_headers})
