# shellcheck shell=bash
# What ./run and its scripts share: installing packages, the driver, building and testing.
# The caller sets `root` to the checkout. Set-up never uses standard input or standard output,
# which belong to the command that follows it.

# GDAL is only needed at run time; gdal-bin is the name that brings its library on every system.
build_packages=(
    gcc g++ make cmake ninja-build pkgconf python3 glslc libvulkan-dev mesa-vulkan-drivers
    libcglm-dev libcmocka-dev libdraco-dev libjansson-dev libmeshoptimizer-dev libspng-dev
    libtinyexr-dev libturbojpeg0-dev libwebp-dev gdal-bin libsdl2-dev libimgui-dev libstb-dev
    libzstd-dev zlib1g-dev libode-dev
)
test_packages=(
    git vulkan-validationlayers python3-jsonschema python3-numpy python3-pil
    xvfb xdotool x11-utils openbox ffmpeg
)

# Such as "debian bookworm". A derivative of Debian gives the codename of its base.
# shellcheck source=/dev/null
system=$(source /etc/os-release 2>/dev/null &&
    echo "${ID:-} ${DEBIAN_CODENAME:-${VERSION_CODENAME:-}}") || true

# Debian 12 has no Vulkan Memory Allocator, which CMake then unpacks from Debian 13.
[[ $system == *bookworm ]] || build_packages+=(libvulkan-memory-allocator-dev)

say() {
    echo "run: $*" >&2
}

fail() {
    say "$*"
    exit 1
}

has() {
    command -v "$1" >/dev/null
}

# Runs a command while no other ./run of this checkout installs or builds.
exclusively() {
    if has flock; then
        (flock 9 && "$@" 9<&-) 9<"$root/run"
    else
        "$@"
    fi
}

# Without apt, it is left to CMake to say what is missing.
install_packages() {
    has apt-get || return 0
    exclusively install_missing_packages "$@" </dev/null >&2
}

install_for_tests() {
    install_packages "${build_packages[@]}" "${test_packages[@]}"
}

install_missing_packages() {
    local installed package missing=() as_root=()
    installed=$(dpkg-query --show --showformat '<${Package} ${db:Status-Status}>' "$@" \
        2>/dev/null) || true
    for package; do
        [[ $installed == *"<$package installed>"* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    if ((EUID != 0)); then
        has sudo || fail "packages are missing and there is no sudo. As root, run:" \
            "apt-get update && apt-get install --no-install-recommends ${missing[*]}"
        as_root=(sudo)
    fi
    say "installing ${missing[*]}"
    # One broken source of a third party fails the update, yet leaves the lists that we need.
    "${as_root[@]}" apt-get -qq update || say "not every package list could be updated"
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -oDPkg::Lock::Timeout=300 \
        install --no-install-recommends "${missing[@]}" >/dev/null ||
        fail "could not install ${missing[*]}"
}

# Debian 12's own lavapipe lacks descriptor indexing, so the one from its backports is offered to
# the loader as well. It is added to the machine's drivers, and never hides a GPU.
add_driver() {
    [[ $system == *bookworm ]] || return 0
    local manifest=$root/.deps/lavapipe/icd.json
    [[ -e $manifest ]] || exclusively unpack_lavapipe "$manifest" </dev/null >&2 ||
        say "going on without a software driver; Wold will need a GPU"
    if [[ -e $manifest && :${VK_ADD_DRIVER_FILES:-}: != *:"$manifest":* ]]; then
        export VK_ADD_DRIVER_FILES=$manifest${VK_ADD_DRIVER_FILES:+:$VK_ADD_DRIVER_FILES}
    fi
}

unpack_lavapipe() {
    local manifest=$1 folder=${1%/*}
    [[ ! -e $manifest ]] || return 0
    # The library's path is relative to the manifest, so that the checkout can be moved.
    "$root/scripts/unpack-from-debian" mesa-vulkan-drivers bookworm-backports "$folder" \
        'usr/lib/*/libvulkan_lvp.so' 'usr/share/vulkan/icd.d/lvp_icd*.json' &&
        sed -i 's|"library_path": *"[^"]*"|"library_path": "./libvulkan_lvp.so"|' \
            "$folder"/lvp_icd*.json &&
        mv "$folder"/lvp_icd*.json "$manifest"
}

# Builds the given targets, or all, in build/. It prints nothing if they are up to date.
build() {
    install_packages "${build_packages[@]}"
    exclusively configure_and_build "$@" </dev/null >&2
}

# All that `cmake --install build` needs, without the tests.
build_product() {
    build wold_product
}

configure_and_build() {
    local folder=$root/build
    # A cache that was made before the checkout moved is of no use.
    if ! grep -qsxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$folder/CMakeCache.txt" ||
        [[ ! -e $folder/build.ninja && ! -e $folder/Makefile ]]; then
        local options=(--fresh --log-level=WARNING)
        # Warnings stop the build only with the compilers that are known to give none.
        if [[ $system =~ ^debian\ (bookworm|trixie)$ && $(uname -m) == x86_64 && ! ${CC:-} ]]; then
            options+=(-DWOLD_WARNINGS_AS_ERRORS=ON)
        fi
        configure default "${options[@]}" || return
    fi
    cmake --build "$folder" --parallel "$(nproc)" ${1:+--target "$@"} 2>&1 |
        sed -uE '/Re-checking globbed directories|GLOB mismatch|^ninja: no work to do|Built target /d'
}

# Configures one of CMakePresets.json's presets.
configure() {
    local preset=$1
    shift
    # The system's Python is the one that sees the system's numpy, whatever comes first in PATH.
    if has apt-get; then set -- -DPython3_EXECUTABLE=/usr/bin/python3 "$@"; fi
    cmake -S "$root" --preset "$preset" "$@"
}

# Runs the tests of a build folder, and ends with a count of their cases.
run_ctest() {
    local folder=$1 status=0
    shift
    if [[ ${WOLD_TEST_DATA:-} ]]; then
        [[ -d $WOLD_TEST_DATA ]] || fail "WOLD_TEST_DATA is not a folder: $WOLD_TEST_DATA"
        WOLD_TEST_DATA=$(readlink -f "$WOLD_TEST_DATA")
    fi
    rm -rf "$folder/test-logs"
    ctest --test-dir "$folder" --output-on-failure --no-tests=error --parallel 2 "$@" || status=$?
    "$root/scripts/count-tests" "$folder/test-logs"
    return "$status"
}
