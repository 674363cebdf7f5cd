add_folder_library(view3d)
target_include_directories(spinlab_view3d PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(spinlab_view3d PUBLIC Qt6::Gui PRIVATE Eigen3::Eigen Qt6::3DCore Qt6::3DRender)
embed_files(spinlab_view3d shaders.inc shaders/*.glsl)
