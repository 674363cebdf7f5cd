add_folder_library(language)
target_include_directories(spinlab_language PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_link_libraries(spinlab_language PRIVATE fmt::fmt)

# Before version 20, libc++ cannot read a double with std::from_chars.
include(CheckCXXSourceCompiles)
check_cxx_source_compiles("#include <charconv>
    int main(int, char** text) { double x; std::from_chars(text[0], text[0], x); }" SPINLAB_HAS_FROM_CHARS)
if(NOT SPINLAB_HAS_FROM_CHARS)
    find_package(FastFloat REQUIRED CONFIG)
    target_link_libraries(spinlab_language PRIVATE $<BUILD_INTERFACE:FastFloat::fast_float>)
    target_compile_definitions(spinlab_language PRIVATE SPINLAB_FAST_FLOAT)
endif()
