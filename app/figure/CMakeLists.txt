add_folder_library(figure)
target_link_libraries(spinlab_figure PUBLIC spinlab_lessons PRIVATE fmt::fmt Boost::headers)
embed_files(spinlab_figure advances.inc fonts/advances.txt)
# A browser starts with a quick compiler that inlines nothing.
if(NOT EMSCRIPTEN)
    optimise_less(spinlab_figure -Os)
endif()
