file(GLOB sources CONFIGURE_DEPENDS *.cpp *.hpp */*.cpp */*.hpp)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/main.cpp)
add_library(spinlab_window STATIC ${sources})
set_target_properties(spinlab_window PROPERTIES AUTOMOC ON)
target_link_libraries(spinlab_window PUBLIC spinlab_core spinlab_view3d Qt6::Widgets PRIVATE Qt6::Svg)
target_link_libraries(spinlab_window PUBLIC QCustomPlotQt6::QCustomPlotQt6)
target_compile_definitions(spinlab_window PUBLIC QCUSTOMPLOT_USE_LIBRARY)
target_precompile_headers(spinlab_window PRIVATE ${common_headers} ${qt_headers})
# Widgets spend their time inside Qt, and optimising them harder only makes the first build longer.
target_compile_options(spinlab_window PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang>>:-O1>)

set(resource_folder ${PROJECT_SOURCE_DIR}/resources)
file(GLOB resources CONFIGURE_DEPENDS ${resource_folder}/icons/*.svg ${resource_folder}/lessons/*.spinlab)
qt_add_resources(spinlab_window resources PREFIX / BASE ${resource_folder} FILES ${resources})

add_executable(spinlab main.cpp)
target_compile_definitions(spinlab PRIVATE SPINLAB_VERSION="${PROJECT_VERSION}")
target_link_libraries(spinlab PRIVATE spinlab_window)
