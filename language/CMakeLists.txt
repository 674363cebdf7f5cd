add_library(spinlab_language STATIC text.cpp typed_text.cpp)
target_include_directories(spinlab_language PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_link_libraries(spinlab_language PRIVATE fmt::fmt)
