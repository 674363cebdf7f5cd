# A web page reads no recordings.
if(EMSCRIPTEN)
    add_folder_library(tables ONLY "^(table|units|numbers)\\.cpp")
    target_link_libraries(spinlab_tables PUBLIC spinlab_files PRIVATE fmt::fmt Boost::headers)
    return()
endif()

find_package(EXPAT 2.4 REQUIRED)
# Debian's CMake package of libzip fails unless its command-line tools are installed too.
find_path(LIBZIP_INCLUDE_DIR zip.h REQUIRED)
find_library(LIBZIP_LIBRARY zip REQUIRED)
find_path(FREEXL_INCLUDE_DIR freexl.h REQUIRED)
find_library(FREEXL_LIBRARY freexl REQUIRED)

add_folder_library(tables)
target_link_libraries(spinlab_tables PUBLIC spinlab_files ${LIBZIP_LIBRARY}
    PRIVATE fmt::fmt Boost::headers EXPAT::EXPAT ${FREEXL_LIBRARY})
target_include_directories(spinlab_tables SYSTEM PUBLIC ${LIBZIP_INCLUDE_DIR} PRIVATE ${FREEXL_INCLUDE_DIR})
