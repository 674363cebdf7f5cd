add_folder_library(presenter)
target_link_libraries(spinlab_presenter PUBLIC spinlab_figure PRIVATE fmt::fmt Boost::headers)
optimise_less(spinlab_presenter -Os)
