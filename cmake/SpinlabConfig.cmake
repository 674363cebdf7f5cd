include(CMakeFindDependencyMacro)
find_dependency(Eigen3 NO_MODULE)
find_dependency(fmt)
find_dependency(Threads)

include("${CMAKE_CURRENT_LIST_DIR}/SpinlabTargets.cmake")
