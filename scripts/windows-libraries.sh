# shellcheck shell=bash
# Builds Qt and the other libraries for Windows.

: "${root:?}"
flavour=windows
mingw=x86_64-w64-mingw32
toolchain=(--toolchain "$root/cmake/mingw.cmake")
# shellcheck source=scripts/libraries.sh
source "$root/scripts/libraries.sh"
# Debian's own Qt supplies the programs that run during the build, such as moc.
toolchain+=(-DCMAKE_FIND_ROOT_PATH="$prefix" -DCMAKE_PREFIX_PATH="$prefix" -DQT_HOST_PATH=/usr
    -DQT_HOST_PATH_CMAKE_DIR="/usr/lib/$(dpkg-architecture -qDEB_HOST_MULTIARCH)/cmake")

# `from_c_files PACKAGE LIBRARY FOLDER HEADERS FILE...` is for libraries whose own build does not work for Windows. The
# files are in FOLDER of the source, and the headers go to HEADERS under include/.
from_c_files() {
    local folder=$libraries/build/$1 source file
    source=$(source_of "$1")$3
    mkdir -p "$folder" "$prefix/include/$4"
    cd "$source" || return
    for file in "${@:5}"; do
        # shellcheck disable=SC2086 # The name may be a pattern.
        (cd "$folder" && "$mingw-gcc-posix" -O2 -DNDEBUG -ffp-contract=off -c "$source"/$file)
    done
    "$mingw-ar" rcs "$prefix/lib/lib$2.a" "$folder"/*.o
    cp ./*.h "$prefix/include/$4"
}

# Qt3D's readers of model files are not needed, and one of them does not build without Qt3D Extras.
qt3d_without_readers() {
    sed -i -E '/plugins\/(sceneparsers|geometryloaders)/d' "$(source_of "$1")src/CMakeLists.txt"
    with_cmake "$@"
}

# libzip needs zlib. Qt's source has a copy, with a record of Qt's changes to it.
zlib_from_qt() {
    cd "$(source_of qt6-base)src/3rdparty/zlib" || return
    rm -rf plain
    cp -R src plain
    patch --silent --reverse --force --fuzz=3 -p1 -d plain <qtpatches.diff
    from_c_files qt6-base z src/3rdparty/zlib/plain . {adler32,crc32,deflate,inffast,inflate,inftrees,trees,zutil}.c
    rm -r "$libraries/build/qt6-base"
}

# Debian's security patches need XML_DTD, and compare it with 1, but CMake defines it as empty. The last -S counts.
expat_from_its_folder() {
    sed -i 's/^#cmakedefine XML_DTD$/& 1/' "$(source_of "$1")expat/expat_config.h.cmake"
    with_cmake "$@" -S "$(source_of "$1")expat"
}

# FreeXL's own build wants an iconv, and writes two headers of which it needs next to nothing.
freexl_with_windows_iconv() {
    local source
    source=$(source_of "$1")
    echo '#define VERSION "Debian"' >"$source/src/config.h"
    : >"$source/src/localcharset.h"
    CPATH=$root/scripts/freexl:$source/src:$source/headers from_c_files "$1" freexl headers . ../src/freexl.c
}

without() { printf -- '-DFEATURE_%s=OFF\n' "$@"; }

build_windows_libraries() {
    local unused
    # Debian's source lacks a header that tablets need. The others are left out to save time. Direct2D and Network
    # must stay, or the platform's plug-in and Qt3D do not link.
    mapfile -t unused < <(without tabletevent sql dbus xml testlib vulkan pkg_config graphicsview mdiarea wizard \
        datetimeedit calendarwidget lcdnumber dial splashscreen columnview datawidgetmapper undoview systemtrayicon \
        tuiotouch printpreviewwidget printpreviewdialog textodfwriter style_windowsvista ssl schannel http dnslookup \
        networkdiskcache)
    once qt6-base with_cmake -DQT_QMAKE_TARGET_MKSPEC=win32-g++ -DINPUT_opengl=dynamic -DQT_BUILD_EXAMPLES=OFF \
        -DQT_BUILD_TESTS=OFF "${unused[@]}"
    mapfile -t unused < <(without qt3d_{assimp,input,logic,extras,animation,rhi_renderer})
    once qt6-3d qt3d_without_readers "${unused[@]}"
    once qcustomplot with_cmake
    once qhull from_c_files qhull_r src/libqhull_r libqhull_r '*_r.c'
    once giflib from_c_files gif . . {egif_lib,gifalloc,gif_err,gif_hash,openbsd-reallocarray}.c
    once libimagequant from_c_files imagequant . . {libimagequant,blur,mediancut,mempool,nearest,pam,kmeans}.c
    [[ -e $prefix/lib/libz.a ]] || (zlib_from_qt)
    once libzip with_cmake -DENABLE_{BZIP2,LZMA,WINDOWS_CRYPTO,GNUTLS,MBEDTLS,OPENSSL,COMMONCRYPTO}=OFF \
        -DBUILD_{TOOLS,REGRESS,EXAMPLES,DOC}=OFF
    once expat expat_from_its_folder -DEXPAT_BUILD_{TOOLS,EXAMPLES,TESTS,DOCS}=OFF -DEXPAT_DTD=ON
    once freexl freexl_with_windows_iconv
    build_cpp_libraries
    once googletest with_cmake
}
