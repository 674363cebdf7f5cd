# Icons are drawn as SVG and rendered while building, so that the window needs no SVG library.
find_program(SPINLAB_RSVG_CONVERT rsvg-convert REQUIRED)

# What the drawing calls currentColor becomes `ink`.
function(render_icon drawing picture pixels ink)
    set(style ${PROJECT_BINARY_DIR}/icons/${ink}.css)
    file(CONFIGURE OUTPUT ${style} CONTENT "svg { color: ${ink} }")
    cmake_path(GET picture PARENT_PATH folder)
    file(MAKE_DIRECTORY ${folder})
    add_custom_command(OUTPUT ${picture} DEPENDS ${drawing} VERBATIM
        COMMAND ${SPINLAB_RSVG_CONVERT} --stylesheet ${style} -w ${pixels} -h ${pixels} -o ${picture} ${drawing})
endfunction()

# Gives the target :/icons/black/NAME.png and :/icons/white/NAME.png for each drawing.
function(add_icons target)
    file(GLOB drawings CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
    set(pictures)
    foreach(drawing IN LISTS drawings)
        cmake_path(GET drawing STEM name)
        foreach(ink black white)
            set(picture ${PROJECT_BINARY_DIR}/icons/${ink}/${name}.png)
            render_icon(${drawing} ${picture} 144 ${ink})
            list(APPEND pictures ${picture})
        endforeach()
    endforeach()
    qt_add_resources(${target} icons PREFIX / BASE ${PROJECT_BINARY_DIR} FILES ${pictures})
endfunction()

# Sets `result` to Spinlab's own icon in each of the sizes that follow.
function(render_program_icon result)
    set(pictures)
    foreach(pixels IN LISTS ARGN)
        set(picture ${PROJECT_BINARY_DIR}/icons/program/${pixels}.png)
        render_icon(${PROJECT_SOURCE_DIR}/resources/icons/spinlab.svg ${picture} ${pixels} black)
        list(APPEND pictures ${picture})
    endforeach()
    set(${result} ${pictures} PARENT_SCOPE)
endfunction()
