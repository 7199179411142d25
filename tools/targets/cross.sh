# shellcheck shell=bash
# tools/dev --target. Each target's own file sets and defines:
#
#   packages, test_packages   what the machine needs to build and run, and besides that to test
#   parts                     the libraries to build from source; each has its PART.cmake here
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
parts=()
options=()
compiler=''
toolchain=''
declare -gA part_sources=(
  [video]='libvpx libwebm cmocka' [audio]='opus libvorbis libogg' [programs]='libpng1.6 libsdl2 imgui'
)

# A folder is named after its recipe, so that a change to that builds the libraries again.
hash_recipe() { # FILE...
  stat -Lc %s "$(command -v "$compiler")" | cat - "$@" | md5sum | cut -c -10
}

part_folder() {
  local recipe=("$toolchain" "$root"/{tools/targets/{CMakeLists.txt,"$1".cmake},cmake/{Compiler,source/Source}.cmake})
  case $1 in
    video) recipe+=("$root"/cmake/source/{Vpx*.cmake,*/*}) ;;
    audio) recipe+=("$root/cmake/source/Xiph.cmake") ;;
  esac
  echo "$cache/$target-$1-$(hash_recipe "${recipe[@]}")"
}

build_part() { # PART FOLDER
  local work=$cache/$target-work
  echo "Building ${part_sources[$1]} for $target. This takes a minute or two, once." >&2
  rm -rf "$work"
  quietly cmake -S "$root/tools/targets" -B "$work" -G Ninja --toolchain "$toolchain" -DCMAKE_BUILD_TYPE=Release \
    -DPART="$1" -DSOURCES="$cache/sources" -DCMAKE_INSTALL_PREFIX="$2"
  quietly cmake --build "$work" --parallel "$(nproc)" --target install
  rm -rf "$work"
}

fill_root() {
  local part folder
  mkdir -p "$1"
  for part in "${parts[@]}"; do
    folder=$(part_folder "$part")
    fill_once "$folder" build_part "$part"
    cp -a "$folder"/* "$1"
  done
}

around_tests() {
  "$@"
}

before_building() {
  :
}

# shellcheck source=/dev/null
source "$root/tools/targets/$target.sh"

find_root() {
  local part hash
  if ((${#parts[@]})); then
    hash=$(hash_recipe <(for part in "${parts[@]}"; do part_folder "$part"; done))
  else
    hash=$(hash_recipe "$root/tools/targets/$target.sh")
  fi
  target_root=$cache/$target-$hash
}

make_root() {
  fill_once "$target_root" fill_root
}

download() {
  local part sources
  install_packages "${packages[@]}" "$@"
  for part in "${parts[@]}"; do
    read -ra sources <<<"${part_sources[$part]}"
    locked "$cache/sources.lock" fetch_sources "$cache/sources" "${sources[@]}"
  done
  find_root
}

configure_and_build() {
  if [[ ! -e $cross_build/build.ninja ]] ||
    ! grep -qxF "VSPRITE_TARGET_ROOT:PATH=$target_root" "$cross_build/CMakeCache.txt"; then
    rm -rf "$cross_build"/{CMakeCache.txt,CMakeFiles,build.ninja}
    quietly cmake -S "$root" -B "$cross_build" -G Ninja --toolchain "$toolchain" -DVSPRITE_DOWNLOAD=OFF \
      -DVSPRITE_TARGET_ROOT:PATH="$target_root" -DVSPRITE_AUDIO=ON -DVSPRITE_BENCH=OFF \
      -DVSPRITE_WERROR="${VSPRITE_WERROR:-OFF}" "${options[@]}"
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
  ((${#parts[@]})) || locked "$cache/$target.lock" make_root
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
