add_subdirectory(view3d)

# These folders work out pictures point by point. The other widgets spend their time inside Qt.
set(painting "picture|plots/plot_annotations|map/map_shading|export/gif")
add_folder_library(painting ONLY "^(${painting})")
add_folder_library(window EXCEPT "^(main\\.cpp|view3d|${painting})")
target_link_libraries(spinlab_painting
    PUBLIC spinlab_web spinlab_explore spinlab_lab spinlab_workbench spinlab_view3d Qt6::Widgets Qt6::PrintSupport
        ${QCUSTOMPLOT_LIBRARY}
    PRIVATE GIF::GIF ${IMAGEQUANT_LIBRARY})
target_include_directories(spinlab_painting SYSTEM PUBLIC ${QCUSTOMPLOT_INCLUDE_DIR} PRIVATE ${IMAGEQUANT_INCLUDE_DIR})
target_compile_definitions(spinlab_painting PUBLIC QCUSTOMPLOT_USE_LIBRARY)
target_link_libraries(spinlab_window PUBLIC spinlab_painting)

optimise_less(spinlab_painting -Os)
optimise_less(spinlab_window -O0)

# AUTOMOC would have moc read all of Qt's headers again for each class.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS *.hpp)
foreach(header IN LISTS headers)
    file(STRINGS ${header} marks REGEX Q_OBJECT)
    if(marks)
        qt_wrap_cpp(meta_objects ${header})
    endif()
endforeach()
add_library(spinlab_meta_objects OBJECT ${meta_objects})
target_link_libraries(spinlab_meta_objects PRIVATE spinlab_painting)
optimise_less(spinlab_meta_objects -O0)
target_sources(spinlab_window PRIVATE $<TARGET_OBJECTS:spinlab_meta_objects>)

include(${PROJECT_SOURCE_DIR}/cmake/icons.cmake)
add_icons(spinlab_window)

set(resource_folder ${PROJECT_SOURCE_DIR}/resources)
file(GLOB resources CONFIGURE_DEPENDS ${resource_folder}/lessons/*.spinlab ${resource_folder}/fonts/*.ttf)
qt_add_resources(spinlab_window resources PREFIX / BASE ${resource_folder} FILES ${resources})
file(GLOB_RECURSE manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md ${PROJECT_SOURCE_DIR}/docs/*.png)
qt_add_resources(spinlab_window manual PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${PROJECT_SOURCE_DIR}/README.md ${manual})

find_program(SPINLAB_LRELEASE NAMES lrelease lrelease-qt6 NAMES_PER_DIR REQUIRED
    HINTS ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_BINS} ${QT_HOST_PATH}/${QT6_HOST_INFO_BINDIR}
        ${QT6_INSTALL_PREFIX}/tools/Qt6/bin)
file(GLOB catalogues CONFIGURE_DEPENDS ${resource_folder}/translations/*.po)
foreach(catalogue IN LISTS catalogues)
    get_filename_component(name ${catalogue} NAME_WE)
    set(compiled ${CMAKE_CURRENT_BINARY_DIR}/${name}.qm)
    add_custom_command(OUTPUT ${compiled} DEPENDS ${catalogue} VERBATIM
                       COMMAND ${SPINLAB_LRELEASE} -silent -nounfinished ${catalogue} -qm ${compiled})
    qt_add_resources(spinlab_window ${name} PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${compiled})
endforeach()
file(GLOB translated_lessons CONFIGURE_DEPENDS ${resource_folder}/lessons/*/*.spinlab)
qt_add_resources(spinlab_window translated_lessons PREFIX / BASE ${resource_folder} FILES ${translated_lessons})

add_executable(spinlab WIN32 MACOSX_BUNDLE main.cpp)
target_compile_definitions(spinlab PRIVATE SPINLAB_VERSION="${PROJECT_VERSION}")
optimise_less(spinlab -O0)
link_optimised_first(spinlab ${window_libraries})

if(WIN32)
    find_program(SPINLAB_ICOTOOL icotool)
    if(SPINLAB_ICOTOOL)
        set(icon ${PROJECT_BINARY_DIR}/icons/spinlab.ico)
        render_program_icon(pictures 16 24 32 48 64 256)
        add_custom_command(OUTPUT ${icon} DEPENDS ${pictures} VERBATIM COMMAND ${SPINLAB_ICOTOOL} -c -o ${icon} ${pictures})
    endif()
    add_windows_resources(spinlab ${icon})
elseif(APPLE)
    set(icon ${PROJECT_BINARY_DIR}/icons/spinlab.icns)
    render_program_icon(picture 512)
    add_custom_command(OUTPUT ${icon} DEPENDS ${picture} VERBATIM COMMAND sips -s format icns ${picture} --out ${icon})
    target_sources(spinlab PRIVATE ${icon})
    set_source_files_properties(${icon} PROPERTIES MACOSX_PACKAGE_LOCATION Resources)
    set_target_properties(spinlab PROPERTIES MACOSX_BUNDLE_INFO_PLIST ${resource_folder}/packaging/Info.plist.in
        MACOSX_BUNDLE_BUNDLE_VERSION ${PROJECT_VERSION})
endif()
