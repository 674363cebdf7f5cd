add_library(spinlab_web STATIC visit.cpp web_page.cpp)
target_link_libraries(spinlab_web PUBLIC spinlab_presenter)
optimise_less(spinlab_web -O0)

file(GLOB languages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/translations/*.po)
list(TRANSFORM languages REPLACE ".*/spinlab_(.+)\\.po" "\"\\1\"")
list(JOIN languages "," languages)
# From the folder of the programs. It is the same in the build folder, where scripts/web puts the player.
if(WIN32)
    set(player player.html)
else()
    set(player ../share/spinlab/player.html)
endif()
target_compile_definitions(spinlab_web PRIVATE SPINLAB_LANGUAGES=${languages} SPINLAB_PLAYER_PATH="${player}")

# The player runs in a browser. It is also built for the tests, so that the linter can read it.
if(NOT EMSCRIPTEN AND NOT (SPINLAB_TESTS AND CMAKE_SYSTEM_NAME STREQUAL Linux))
    return()
endif()
find_package(nlohmann_json 3.11 REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS player/*.cpp)
if(EMSCRIPTEN)
    add_executable(spinlab_player ${sources})
    target_link_options(spinlab_player PRIVATE --no-entry -Wno-version-check -sMODULARIZE -sENVIRONMENT=worker -sFILESYSTEM=0
        -sMALLOC=mimalloc -sDYNAMIC_EXECUTION=0 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB -sINITIAL_MEMORY=32MB
        -sEXPORTED_FUNCTIONS=_spinlab_answer,_free,_malloc
        -sEXPORTED_RUNTIME_METHODS=stringToNewUTF8,UTF8ToString,HEAPU8 -sINCOMING_MODULE_JS_API=wasmBinary,locateFile)
    set_target_properties(spinlab_player PROPERTIES SUFFIX .cjs)
    optimise_less(spinlab_player -Os)
else()
    add_library(spinlab_player STATIC ${sources})
    optimise_less(spinlab_player -O0)
endif()
target_link_libraries(spinlab_player PRIVATE spinlab_web nlohmann_json::nlohmann_json fmt::fmt)
