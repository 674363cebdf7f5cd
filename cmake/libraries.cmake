# Makes the static library spinlab_NAME from the sources in the present folder and below it. ONLY or EXCEPT narrows
# them by a regular expression.
function(add_folder_library name)
    cmake_parse_arguments(PARSE_ARGV 1 folder "" "ONLY;EXCEPT" "")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
    if(folder_ONLY)
        list(FILTER sources INCLUDE REGEX ${folder_ONLY})
    elseif(folder_EXCEPT)
        list(FILTER sources EXCLUDE REGEX ${folder_EXCEPT})
    endif()
    add_library(spinlab_${name} STATIC ${sources})
endfunction()

# Optimising takes two thirds of the compiler's time. -O0 is for code that spends its time in other code, and -Os for
# code that has few inner loops.
function(optimise_less target level)
    if(CMAKE_SYSTEM_NAME STREQUAL Linux OR level STREQUAL -Os)
        target_compile_options(${target} PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang>>:${level}>)
    endif()
endfunction()

# The linker keeps the first copy that it meets of each inline function. So a program that has unoptimised code links
# the optimised libraries that it needs ahead of that.
function(link_optimised_first program)
    list(TRANSFORM ARGN PREPEND spinlab_ OUTPUT_VARIABLE libraries)
    target_link_libraries(${program} PRIVATE ${libraries})
    if(CMAKE_SYSTEM_NAME STREQUAL Linux)
        list(TRANSFORM libraries REPLACE "(.+)" "$<TARGET_FILE:\\1>")
        target_link_options(${program} PRIVATE "LINKER:--whole-archive,$<JOIN:${libraries},$<COMMA>>,--no-whole-archive")
    endif()
endfunction()
set(computing_libraries engine scenes mechanisms files tables lessons explore lab figure presenter web)
set(window_libraries ${computing_libraries} workbench view3d painting window)

# Writes a file that the target's sources can include by its bare name.
function(add_generated_include target name content)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/generated)
    file(CONFIGURE OUTPUT ${folder}/${name} CONTENT "@content@\n" @ONLY)
    target_include_directories(${target} PRIVATE ${folder})
endfunction()

# The same for the files of `resources` that match a pattern, as the entries of a list of EmbeddedFile.
function(embed_files target name pattern)
    file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/${pattern})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
    foreach(file IN LISTS files)
        cmake_path(GET file STEM stem)
        cmake_path(GET file PARENT_PATH folder)
        cmake_path(GET folder FILENAME folder)
        file(READ ${file} text)
        # A web page needs only the gallery's mechanisms, and may have to be without their answers.
        if(EMSCRIPTEN AND file MATCHES "\\.spinlab$")
            string(REGEX REPLACE "\n\\[\\[steps\\]\\].*" "" text "${text}")
            string(REGEX REPLACE "(^|\n)#[^\n]*" "" text "${text}")
        endif()
        string(APPEND entries "{\"${folder}\", \"${stem}\", R\"spinlab(${text})spinlab\"},\n")
    endforeach()
    add_generated_include(${target} ${name} "${entries}")
endfunction()
