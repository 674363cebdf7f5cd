add_folder_library(files EXCEPT "^system_")
target_link_libraries(spinlab_files PUBLIC spinlab_scenes PRIVATE fmt::fmt Boost::headers)

if(WIN32)
    target_sources(spinlab_files PRIVATE system_windows.cpp)
    # The macros of windows.h must not reach other files.
    set_source_files_properties(system_windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
else()
    find_package(Iconv REQUIRED) # On Linux it comes with the C library.
    target_sources(spinlab_files PRIVATE system_posix.cpp)
    target_link_libraries(spinlab_files PRIVATE Iconv::Iconv)
endif()
