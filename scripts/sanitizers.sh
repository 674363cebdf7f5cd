# shellcheck shell=bash
# What scripts/sanitize and scripts/fuzz share: one build for each sanitizer, in a folder of its own.

# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

# A finding must not look like the status 1 of an ordinary error, which some tests expect.
export ASAN_OPTIONS=${ASAN_OPTIONS:-exitcode=66}
# With so short a stack, a leak is excused only if one of the listed libraries allocated it itself.
export LSAN_OPTIONS=${LSAN_OPTIONS:-suppressions=\'$root/tests/leaks.supp\':print_suppressions=0:malloc_context_size=2}
export UBSAN_OPTIONS=${UBSAN_OPTIONS:-exitcode=66:print_stacktrace=1}
export TSAN_OPTIONS=${TSAN_OPTIONS:-exitcode=66:halt_on_error=1}

# configure_sanitized address|thread [CMAKE OPTION]...
configure_sanitized() {
    local kind=$1 flags=-fsanitize=thread fuzzers=OFF
    shift
    if [[ $kind == address ]]; then
        flags='-fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS'
        fuzzers=ON
    fi
    need_packages "${program_packages[@]}" "${test_packages[@]}" clang 'libclang-rt-dev|libclang-rt-14-dev'
    build_dir=$root/build/$kind
    # A build type without flags of its own keeps the assertions.
    configure -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_BUILD_TYPE=None \
        -DCMAKE_CXX_FLAGS="-O1 -gline-tables-only -fno-omit-frame-pointer $flags" \
        -DSPINLAB_TESTS=ON -DSPINLAB_WERROR=ON -DSPINLAB_FUZZERS=$fuzzers "$@"
}
