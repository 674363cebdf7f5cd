add_folder_library(lab)
target_link_libraries(spinlab_lab PUBLIC spinlab_lessons PRIVATE fmt::fmt Boost::headers)
optimise_less(spinlab_lab -Os)
