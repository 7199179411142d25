# shellcheck shell=bash
# tools/dev --target. Each target's own file sets and defines:
#
#   packages, test_packages   what the machine needs to build and run, and besides that to test
#   sources                   the source packages that tools/targets/CMakeLists.txt builds
#   compiler, toolchain       the C compiler, and the CMake toolchain file
#   options                   for configuring
#   fill_root FOLDER          puts the target's libraries there
#   before_building TARGET    builds what that CMake target needs from the native build
#   emulate PROGRAM ARG...    runs a program of build-TARGET/bin
#   around_tests COMMAND...   runs ctest
: "${root:?}" "${target:?}" "${cache:?}"
cross_build=$root/build-$target
packages=(cmake ninja-build python3-glad python3-numpy python3-pil dpkg-dev)
test_packages=()
sources=()
options=()
compiler=''
toolchain=''

# Shows a command's output only if it fails.
quietly() {
  local log status=0
  log=$("$@" 2>&1) || status=$?
  ((status == 0)) || fail "$status" "$1 failed:"$'\n'"$log"
}

fill_root() {
  local work=$cache/$target-work
  echo "Building ${sources[*]} for $target. This takes a few minutes, once." >&2
  rm -rf "$work"
  quietly cmake -S "$root/tools/targets" -B "$work" -G Ninja --toolchain "$toolchain" -DCMAKE_BUILD_TYPE=Release \
    -DSOURCES="$cache/sources" -DCMAKE_INSTALL_PREFIX="$1"
  quietly cmake --build "$work" --parallel "$(nproc)" --target install
  rm -rf "$work"
}

around_tests() {
  "$@"
}

before_building() {
  :
}

# shellcheck source=/dev/null
source "$root/tools/targets/$target.sh"

# The folder is named after its recipe, so that a change to that builds the libraries again.
find_root() {
  local recipe=("$root/tools/targets/$target.sh") hash
  ((${#sources[@]} == 0)) ||
    recipe=("$toolchain" "$root"/{tools/targets/CMakeLists.txt,cmake/{Compiler,Dependencies}.cmake} "$root"/cmake/source/{*.cmake,*/*})
  hash=$(stat -Lc %s "$(command -v "$compiler")" | cat - "${recipe[@]}" | md5sum)
  target_root=$cache/$target-${hash:0:10}
}

make_root() {
  if [[ ! -e $target_root/.complete ]]; then
    rm -rf "$target_root"
    fill_root "$target_root"
    touch "$target_root/.complete"
  fi
}

download() {
  install_packages "${packages[@]}" "$@"
  ((${#sources[@]} == 0)) || locked "$cache/sources.lock" fetch_sources "$cache/sources" "${sources[@]}"
  find_root
}

configure_and_build() {
  if [[ ! -e $cross_build/build.ninja ]] ||
    ! grep -qxF "VSPRITE_TARGET_ROOT:PATH=$target_root" "$cross_build/CMakeCache.txt"; then
    rm -rf "$cross_build"/{CMakeCache.txt,CMakeFiles,build.ninja}
    quietly cmake -S "$root" -B "$cross_build" -G Ninja --toolchain "$toolchain" -DVSPRITE_DOWNLOAD=OFF \
      -DVSPRITE_TARGET_ROOT:PATH="$target_root" -DVSPRITE_BENCH=OFF -DVSPRITE_WERROR="${VSPRITE_WERROR:-OFF}" \
      "${options[@]}"
  fi
  before_building "$@"
  cmake --build "$cross_build" --parallel "$(nproc)" --target "$@" | sed -u '/^ninja: no work to do/d'
}

# Builds the CMake targets. Standard input and output are left to the program that may follow.
cross_make() {
  {
    locked "$cache/$target.lock" make_root
    locked "$cross_build/.lock" configure_and_build "$@"
  } </dev/null >&2
}

# For a binding, in a subshell: (cross windows libraries CMAKE_TARGET...)
cross_libraries() {
  download
  cross_make "$@"
}

cross_install() {
  download "${test_packages[@]}"
  ((${#sources[@]})) || locked "$cache/$target.lock" make_root
}

cross_test() {
  download "${test_packages[@]}"
  cross_make all
  around_tests ctest --test-dir "$cross_build" --parallel "$(nproc)" --output-on-failure --no-tests=error "$@"
}

cross_package() {
  download
  cross_make vsprite-installed
  quietly cpack --config "$cross_build/CPackConfig.cmake" -B "$cross_build"
  find "$cross_build" -maxdepth 1 \( -name 'vsprite-*.zip' -o -name 'vsprite-*.tar.gz' \)
}

cross_run() {
  declare -F emulate >/dev/null || fail 2 "there are no programs to run for $target"
  (($#)) || fail 2 "run takes a program, such as: run vsprite info clip.webm"
  local program=${1%.exe}
  [[ $program =~ ^vsprite(-[a-z-]+)?$ ]] || fail 2 "there is no program $1; try vsprite"
  download </dev/null >&2
  if [[ $program == vsprite ]]; then
    cross_make vsprite-cli
  else
    cross_make "$program"
  fi
  emulate "$program" "${@:2}"
}
