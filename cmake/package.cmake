# `cpack` makes two Debian packages: spinlab and libspinlab-dev.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "Spinlab")
set(CPACK_PACKAGE_VENDOR "Spinlab")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)

set(CPACK_DEBIAN_PROGRAMS_PACKAGE_NAME spinlab)
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PROGRAMS_DESCRIPTION "The programs, with their lessons, samples and manual.")
if(SPINLAB_WINDOW)
    # What is loaded at run time, which dpkg-shlibdeps cannot see. Qt3D's renderer plugin comes with its library.
    set(CPACK_DEBIAN_PROGRAMS_PACKAGE_DEPENDS
        "qt6-qpa-plugins, libgl1, libglx-mesa0, libgl1-mesa-dri, fonts-dejavu-core")
    # For videos, Wayland, Qt's own dialogs in other languages, the icon and the file type.
    set(CPACK_DEBIAN_PROGRAMS_PACKAGE_RECOMMENDS
        "ffmpeg, qt6-wayland, qt6-translations-l10n, hicolor-icon-theme, shared-mime-info")
endif()

set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libspinlab-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS "libeigen3-dev (>= 3.4), libfmt-dev, libqhull-dev")
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "The engine and the scenes as static C++ libraries, with a CMake package.")

include(CPack)
