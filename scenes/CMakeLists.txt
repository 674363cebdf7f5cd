add_subdirectory(language)

add_folder_library(scenes EXCEPT "^(language|mechanisms)/")
target_link_libraries(spinlab_scenes PUBLIC spinlab_engine spinlab_language PRIVATE $<BUILD_INTERFACE:Boost::headers>)

add_subdirectory(mechanisms)
