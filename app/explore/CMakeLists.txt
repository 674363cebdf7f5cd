add_folder_library(explore)
target_link_libraries(spinlab_explore PUBLIC spinlab_lessons PRIVATE fmt::fmt Boost::headers)
optimise_less(spinlab_explore -Os)
