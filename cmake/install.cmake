# What `cmake --install` puts where. The component "programs" is for users, and "library" for programmers.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(packaging ${PROJECT_SOURCE_DIR}/resources/packaging)
set(generated ${PROJECT_BINARY_DIR}/packaging)

function(install_program name)
    configure_file(${packaging}/${name}.1.in ${generated}/${name}.1 @ONLY)
    install(TARGETS ${name} RUNTIME COMPONENT programs BUNDLE DESTINATION . COMPONENT programs)
    install(FILES ${generated}/${name}.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT programs)
endfunction()

# Installs a header and those of ours that it includes, directly or not, so that no list can go stale.
function(install_header_and_its_includes first)
    set(waiting ${first})
    set(done)
    while(waiting)
        list(POP_FRONT waiting header)
        if(header IN_LIST done)
            continue()
        endif()
        list(APPEND done ${header})
        cmake_path(GET header PARENT_PATH folder)
        install(FILES ${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/spinlab/${folder} COMPONENT library)
        file(STRINGS ${header} includes REGEX "^#include \"")
        list(TRANSFORM includes REPLACE "^#include \"([^\"]+)\".*" "\\1")
        list(APPEND waiting ${includes})
    endwhile()
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${done})
endfunction()

# A package's `copyright` file. The notices that follow the component are patterns, since Debian's names hold versions.
function(install_copyright package component)
    file(READ ${packaging}/copyright.txt text)
    file(GLOB notices ${ARGN})
    foreach(notice IN LISTS notices)
        string(REGEX REPLACE "^.*/([^/]+)(/copyright|\\.txt)$" "\\1" name ${notice})
        file(READ ${notice} terms)
        string(APPEND text "\n\n======== ${name} ========\n\n${terms}")
    endforeach()
    file(WRITE ${generated}/${package}/copyright "${text}")
    install(FILES ${generated}/${package}/copyright DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/${package}
        COMPONENT ${component})
endfunction()

set(debian_docs /usr/share/doc)
set(engine_notices ${debian_docs}/libeigen3-dev/copyright ${debian_docs}/libboost1*[0-9]-dev/copyright
    ${debian_docs}/libfmt-dev/copyright)
install_copyright(libspinlab-dev library ${engine_notices})
# Eigen's fitting code comes from Minpack, which Debian's notice for Eigen leaves out.
install_copyright(spinlab programs ${engine_notices} ${packaging}/minpack.txt ${packaging}/dejavu.txt
    ${debian_docs}/libcli11-dev/copyright
    ${debian_docs}/libtomlplusplus-dev/copyright)

install_program(spinlab-cli)
install(DIRECTORY resources/gallery resources/lessons resources/samples DESTINATION ${CMAKE_INSTALL_DATADIR}/spinlab
    COMPONENT programs)
# scripts/web builds it. The programs look for it from their own folder.
set(player ${PROJECT_BINARY_DIR}/share/spinlab/player.html)
install(FILES ${player} DESTINATION share/spinlab COMPONENT programs OPTIONAL)
install(CODE "if(NOT EXISTS [[${player}]])
    message(WARNING [[This copy will not export web pages. Run scripts/web first to build their player.]])
endif()" COMPONENT programs)
# Laid out as in the source, so that the links between the pages hold.
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/spinlab COMPONENT programs)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/spinlab COMPONENT programs)

if(SPINLAB_WINDOW)
    install_program(spinlab)
    install(FILES ${packaging}/spinlab.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications COMPONENT programs)
    install(FILES ${packaging}/spinlab.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages COMPONENT programs)
    install(FILES resources/icons/spinlab.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps
        COMPONENT programs)
endif()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Spinlab)
set_target_properties(spinlab_engine PROPERTIES EXPORT_NAME engine)
set_target_properties(spinlab_scenes PROPERTIES EXPORT_NAME scenes)
set_target_properties(spinlab_language PROPERTIES EXPORT_NAME language)
install(TARGETS spinlab_engine spinlab_language spinlab_scenes EXPORT SpinlabTargets COMPONENT library
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/spinlab)
install_header_and_its_includes(scenes/run.hpp)
install(EXPORT SpinlabTargets NAMESPACE Spinlab:: DESTINATION ${package_folder} COMPONENT library)
write_basic_package_version_file(${generated}/SpinlabConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/SpinlabConfig.cmake ${generated}/SpinlabConfigVersion.cmake DESTINATION ${package_folder}
    COMPONENT library)
