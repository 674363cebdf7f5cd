# shellcheck shell=bash
# What the other scripts share: the packages that they need, and how they build.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
build_dir=$root/build

# Debian and Ubuntu names. "a|b" is met by either, for names that differ between releases.
program_packages=(
    clang cmake ninja-build ccache
    qt6-base-dev qt6-3d-dev qt6-qpa-plugins qt6-wayland qt6-l10n-tools qt6-translations-l10n
    libqt6opengl6-dev # Later releases have it as a part of qt6-base-dev.
    librsvg2-bin libgif-dev libimagequant-dev
    libgl-dev libgl1-mesa-dri libglx-mesa0 fonts-dejavu-core
    libeigen3-dev libboost-dev libfmt-dev libcli11-dev libtomlplusplus-dev libqcustomplot-dev libqhull-dev
    libzip-dev libexpat1-dev libfreexl-dev
)
test_packages=(
    libgtest-dev libgmock-dev nlohmann-json3-dev libode-dev libsimbody-dev libbullet-dev libbox2d-dev
    xvfb xauth xdotool ffmpeg poppler-utils
)
lint_packages=(clang-format clang-tidy shellcheck git jq gettext g++-mingw-w64-x86-64-posix)

# Lets a clone in another folder use the same compiled objects.
export CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1

say() { printf '%s\n' "$*" >&2; }

fail() {
    say "$@"
    exit 1
}

have() { command -v "$1" >/dev/null; }

uses_apt() { have apt-get && have dpkg-query; }

# One name a line, with the names that installed packages stand in for.
installed_packages() {
    dpkg-query --show --showformat='${db:Status-Status} ${Package},${Provides}\n' |
        sed -n 's/^installed //p' | tr ',' '\n' | awk 'NF { print $1 }'
}

install_packages() {
    local as_root=(env DEBIAN_FRONTEND=noninteractive)
    say "Spinlab needs these packages, and will now install them: $*"
    if ((EUID != 0)); then
        have sudo || fail "There is no sudo here. Ask an administrator to install them, then try again."
        say "This uses sudo, which may ask for your password."
        as_root=(sudo "${as_root[@]}")
    fi
    # One unreachable package source need not stop the installation.
    "${as_root[@]}" apt-get update -qq >&2 || say "Not every package list could be updated."
    "${as_root[@]}" apt-get satisfy -qq --yes --no-remove --no-install-recommends "$@" >&2 ||
        fail "The packages could not be installed."
}

needed_packages=()

# Installs whichever of the packages are missing. Without apt, they are only named once something fails.
need_packages() {
    needed_packages=("$@")
    uses_apt || return 0
    local installed package missing=()
    installed=$(installed_packages)
    for package in "$@"; do
        grep -qxF "${package//|/$'\n'}" <<<"$installed" || missing+=("$package")
    done
    ((${#missing[@]} == 0)) || install_packages "${missing[@]}"
}

need_program_packages() { need_packages "${program_packages[@]}"; }
need_test_packages() { need_packages "${program_packages[@]}" "${test_packages[@]}"; }
need_lint_packages() { need_packages "${program_packages[@]}" "${test_packages[@]}" "${lint_packages[@]}"; }

fail_for_want_of_packages() {
    uses_apt && fail "$1"
    fail "$1 Install your system's equivalents of these Debian packages: ${needed_packages[*]}"
}

need_commands() {
    local name
    for name in "$@"; do
        have "$name" || fail_for_want_of_packages "$name was not found."
    done
}

# The tools and libraries of the web page, as package-lock.json lists them.
need_node_modules() {
    have npm || need_packages nodejs npm
    need_commands node npm
    [[ $root/node_modules/.package-lock.json -nt $root/package-lock.json ]] ||
        (cd "$root" && npm ci --no-audit --no-fund --loglevel=error >&2) || fail "npm could not install its packages."
}

need_browser() {
    need_node_modules
    [[ -n ${CHROMIUM:-} ]] || need_packages chromium
}

# shellcheck disable=SC2034 # The other scripts use it.
no_player="The web page's tests are skipped, since there is no player. scripts/web builds it, with Emscripten."

# One job for each core, as far as memory allows: a file that includes Eigen or Qt can take 1.5 GB to compile.
job_count() {
    local jobs free_kb limit
    jobs=$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)
    free_kb=$(awk '/^MemAvailable:/ { print $2 }' /proc/meminfo 2>/dev/null || true)
    limit=$(cat /sys/fs/cgroup/memory.max 2>/dev/null || true)
    if [[ -n $free_kb ]]; then
        if [[ $limit =~ ^[0-9]+$ ]] && ((limit / 1024 < free_kb)); then free_kb=$((limit / 1024)); fi
        if ((free_kb / 1500000 < jobs)); then jobs=$((free_kb / 1500000)); fi
    fi
    echo "${CMAKE_BUILD_PARALLEL_LEVEL:-$((jobs > 0 ? jobs : 1))}"
}

# shellcheck disable=SC2120 # Options are optional.
configure() {
    need_commands cmake ninja
    # Unlike options, the variables leave a folder alone that was set up for another generator or compiler.
    # Clang takes little more than half of GCC's time to build this. CXX chooses another compiler.
    CXX=${CXX:-$(command -v clang++ || echo c++)} CMAKE_GENERATOR=Ninja cmake -S "$root" -B "$build_dir" --log-level=WARNING -DSPINLAB_WINDOW=ON "$@" >/dev/null ||
        fail_for_want_of_packages "The build could not be configured."
}

# shellcheck disable=SC2034 # The other scripts use it.
everything=(-DSPINLAB_TESTS=ON -DSPINLAB_BENCHMARKS=ON -DSPINLAB_WERROR=ON)

# Never exec this: as the first process of a container, xvfb-run would wait for ever for the server's signal.
# Without -noreset the server restarts between programs, and the next one may fail to connect.
on_virtual_screen() {
    need_commands xvfb-run
    QT_QPA_PLATFORM=xcb xvfb-run --auto-servernum --server-args='-screen 0 1920x1080x24 -noreset' "$@"
}

build() { cmake --build "$build_dir" --parallel "$(job_count)" "$@" >&2; }
