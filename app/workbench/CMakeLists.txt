add_folder_library(workbench)
target_link_libraries(spinlab_workbench PUBLIC spinlab_lessons PRIVATE fmt::fmt Boost::headers)
embed_files(spinlab_workbench restated_files.inc restated/*.toml)
optimise_less(spinlab_workbench -Os)
