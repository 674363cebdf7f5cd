if(EMSCRIPTEN)
    add_folder_library(engine EXCEPT "^grains/")
else()
    # Qhull's own CMake package asks for programs that some systems ship apart from the library.
    find_path(QHULL_INCLUDE_DIR libqhull_r/libqhull_r.h REQUIRED)
    find_library(QHULL_LIBRARY NAMES qhull_r qhullstatic_r REQUIRED)
    add_folder_library(engine)
    target_include_directories(spinlab_engine SYSTEM PRIVATE ${QHULL_INCLUDE_DIR})
endif()
target_include_directories(spinlab_engine PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_compile_features(spinlab_engine PUBLIC cxx_std_20)
target_link_libraries(spinlab_engine
    PUBLIC Eigen3::Eigen Threads::Threads
    PRIVATE $<BUILD_INTERFACE:Boost::headers> ${QHULL_LIBRARY})

# Before version 20, libc++ has std::jthread and std::stop_token only on request.
include(CheckCXXSymbolExists)
check_cxx_symbol_exists(__cpp_lib_jthread version SPINLAB_HAS_JTHREAD)
if(NOT SPINLAB_HAS_JTHREAD)
    target_compile_options(spinlab_engine PUBLIC -fexperimental-library)
endif()
