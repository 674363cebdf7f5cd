find_package(tomlplusplus 3.3 REQUIRED)

add_folder_library(lessons)
target_link_libraries(spinlab_lessons PUBLIC spinlab_tables spinlab_mechanisms
    PRIVATE fmt::fmt Boost::headers tomlplusplus::tomlplusplus)
embed_files(spinlab_lessons gallery_files.inc gallery/*/*.spinlab)
optimise_less(spinlab_lessons -Os)
