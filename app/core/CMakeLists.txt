find_package(tomlplusplus 3.3 REQUIRED)
find_package(EXPAT 2.4 REQUIRED)
# Debian's CMake package of libzip fails unless its command-line tools are installed too.
find_path(LIBZIP_INCLUDE_DIR zip.h REQUIRED)
find_library(LIBZIP_LIBRARY zip REQUIRED)
find_path(FREEXL_INCLUDE_DIR freexl.h REQUIRED)
find_library(FREEXL_LIBRARY freexl REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/system_[a-z]+\\.cpp$")
file(GLOB gallery CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/gallery/*/*.spinlab)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/embedded_gallery.cpp)
add_custom_command(OUTPUT ${embedded} DEPENDS ${gallery} gallery/embed.cmake gallery/embedded_files.cpp.in VERBATIM
    COMMAND ${CMAKE_COMMAND} "-Dfiles=${gallery}" -Doutput=${embedded}
        -P ${CMAKE_CURRENT_SOURCE_DIR}/gallery/embed.cmake)
set_source_files_properties(${embedded} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_library(spinlab_core STATIC ${sources} ${embedded})
target_link_libraries(spinlab_core PUBLIC spinlab_mechanisms ${LIBZIP_LIBRARY}
    PRIVATE fmt::fmt Boost::headers tomlplusplus::tomlplusplus EXPAT::EXPAT ${FREEXL_LIBRARY})
target_include_directories(spinlab_core SYSTEM PUBLIC ${LIBZIP_INCLUDE_DIR} PRIVATE ${FREEXL_INCLUDE_DIR})
target_precompile_headers(spinlab_core PRIVATE ${common_headers})

if(WIN32)
    target_sources(spinlab_core PRIVATE files/system_windows.cpp)
    # The macros of windows.h must not reach other files.
    set_source_files_properties(files/system_windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
else()
    find_package(Iconv REQUIRED) # On Linux it comes with the C library.
    target_sources(spinlab_core PRIVATE files/system_posix.cpp)
    target_link_libraries(spinlab_core PRIVATE Iconv::Iconv)
endif()
