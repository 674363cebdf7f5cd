# shellcheck shell=bash
# Builds Spinlab's libraries from Debian's sources, for a compiler that cannot use Debian's binaries. They are kept
# outside the checkout, and each is built once. The caller sets `flavour`, which names their folder, and `toolchain`,
# the options that make CMake use that compiler.

: "${flavour:?}" "${toolchain:?}"
libraries=${XDG_CACHE_HOME:-$HOME/.cache}/spinlab/$flavour
prefix=$libraries/prefix
# shellcheck disable=SC2034 # The other scripts use it.
library_packages=(dpkg-dev cmake ninja-build ccache libeigen3-dev libboost-dev libcli11-dev libtomlplusplus-dev)

# apt gets lists of its own for the sources, so that the system's stay as they are.
list_sources() {
    local apt=$libraries/apt
    mkdir -p "$apt/lists/partial" "$apt/parts" "$libraries/sources"
    # shellcheck disable=SC2016 # apt fills these in.
    apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Component: main' |
        grep -E "/debian(-security)?/ " | sort -u >"$apt/sources.list" || fail "This needs Debian's package sources."
    printf '%s "%s";\n' Dir::Etc::SourceList "$apt/sources.list" Dir::Etc::SourceParts "$apt/parts" \
        Dir::State::Lists "$apt/lists" Dir::Cache "$apt" APT::Sandbox::User "$(id -un)" >"$apt/apt.conf"
    apt-get -c "$apt/apt.conf" update -qq
}

# The folder of a source package, once it is fetched.
source_of() { compgen -G "$libraries/sources/$1-[0-9]*/" | head -n 1; }

# A mirror may list an update before it has its files.
fetch_source() {
    local apt=(-c "$libraries/apt/apt.conf") version
    list_sources
    for version in $(apt-cache "${apt[@]}" showsrc "$1" | sed -n 's/^Version: //p' | sort -ruV); do
        (cd "$libraries/sources" && apt-get "${apt[@]}" source -qq "$1=$version") && return
        say "Version $version of $1 could not be fetched. An older one is tried, which may lack its security fixes."
    done
    fail "The source of $1 could not be fetched."
}

# `once PACKAGE COMMAND...` fetches the package, and runs the command with the package's name before its arguments.
once() {
    local package=$1 log=$libraries/$1.log status
    [[ ! -e $libraries/$package.done ]] || return 0
    mkdir -p "$libraries"
    say "Building $package. Its messages go to $log"
    [[ -n $(source_of "$package") ]] || fetch_source "$package" >"$log"
    # Within a condition, a failed step would not end the command.
    set +e
    (set -e && "$2" "$package" "${@:3}") >"$log" 2>&1
    status=$?
    set -e
    ((status == 0)) || fail "$(tail -n 20 "$log")" "$package could not be built."
    rm -rf "${libraries:?}/build/$package"
    touch "$libraries/$package.done"
}

with_cmake() {
    local folder=$libraries/build/$1
    cmake -G Ninja -S "$(source_of "$1")" -B "$folder" "${toolchain[@]}" -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_INSTALL_PREFIX="$prefix" "${@:2}"
    cmake --build "$folder" --parallel "$(job_count)"
    cmake --install "$folder"
}

# `header_package NAME TARGET DEBIAN_PACKAGE PATH...` offers Debian's headers, without all else that is in /usr/include.
header_package() {
    local folder=$prefix/share/cmake/$1 version
    version=$(dpkg-query --show --showformat='${source:Upstream-Version}' "$3" | grep -oE '^[0-9.]*[0-9]')
    mkdir -p "$folder" "$prefix/include"
    ln -sf "${@:4}" "$prefix/include"
    printf '%s\n' "if(NOT TARGET $2)" "add_library($2 INTERFACE IMPORTED)" \
        "target_include_directories($2 INTERFACE \"$prefix/include\")" 'endif()' >"$folder/$1Config.cmake"
    printf '%s\n' "set(PACKAGE_VERSION $version)" 'set(PACKAGE_VERSION_COMPATIBLE TRUE)' \
        >"$folder/$1ConfigVersion.cmake"
}

# Those with a C++ interface, which must be built for the compiler's own standard library.
build_cpp_libraries() {
    header_package Eigen3 Eigen3::Eigen libeigen3-dev /usr/include/eigen3/{Eigen,unsupported}
    header_package Boost Boost::headers libboost-dev /usr/include/boost
    header_package CLI11 CLI11::CLI11 libcli11-dev /usr/include/CLI
    header_package tomlplusplus tomlplusplus::tomlplusplus libtomlplusplus-dev /usr/include/toml++
    once fmtlib with_cmake -DFMT_DOC=OFF -DFMT_TEST=OFF
}
