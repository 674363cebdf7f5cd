option(SPINLAB_FUZZERS "Link the fuzz targets with libFuzzer. Needs Clang; scripts/fuzz sets it." OFF)

if(SPINLAB_FUZZERS)
    # All readers are here. Tracing the engine's branches too would only slow the tests that share this build.
    foreach(library mechanisms files tables lessons explore lab)
        target_compile_options(spinlab_${library} PRIVATE -fsanitize=fuzzer-no-link)
    endforeach()
endif()

# Every build compiles the targets, so that they keep up with the readers.
foreach(reader lesson number table)
    add_library(spinlab_fuzz_${reader} OBJECT ${reader}.cpp)
    target_link_libraries(spinlab_fuzz_${reader} PUBLIC spinlab_explore spinlab_lab)
    optimise_less(spinlab_fuzz_${reader} -O0)
    if(SPINLAB_FUZZERS)
        add_executable(spinlab-fuzz-${reader} EXCLUDE_FROM_ALL)
        target_link_libraries(spinlab-fuzz-${reader} PRIVATE spinlab_fuzz_${reader})
        target_link_options(spinlab-fuzz-${reader} PRIVATE -fsanitize=fuzzer)
    endif()
endforeach()
