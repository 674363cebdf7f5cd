# Qhull's own CMake package asks for programs that some systems ship apart from the library.
find_path(QHULL_INCLUDE_DIR libqhull_r/libqhull_r.h REQUIRED)
find_library(QHULL_LIBRARY qhull_r REQUIRED)

add_library(spinlab_engine STATIC
    dynamics/attitude.cpp
    dynamics/constrained_system.cpp
    dynamics/dynamics.cpp
    dynamics/event_names.cpp
    dynamics/first_integrals.cpp
    dynamics/mode_choice.cpp
    dynamics/planar_slip.cpp
    dynamics/simulate.cpp
    dynamics/step_record.cpp
    dynamics/trajectory.cpp
    dynamics/guards.cpp
    grains/clump.cpp
    grains/directions.cpp
    grains/probe.cpp
    grains/sphere_tree.cpp
    grains/surface.cpp
    grains/survey.cpp
    grains/tally.cpp
    numerics/crossing.cpp
    numerics/dop853.cpp)
target_include_directories(spinlab_engine PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_compile_features(spinlab_engine PUBLIC cxx_std_20)
target_include_directories(spinlab_engine SYSTEM PRIVATE ${QHULL_INCLUDE_DIR})
target_link_libraries(spinlab_engine
    PUBLIC Eigen3::Eigen Threads::Threads
    PRIVATE $<BUILD_INTERFACE:Boost::headers> ${QHULL_LIBRARY})
