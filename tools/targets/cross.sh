# shellcheck shell=bash
# tools/dev --target. Each target's own file sets and defines what it needs of these:
#
#   packages, test_packages   Debian's packages to build and run, and besides those to test
#   find_sdk                  looks for what apt cannot install; it fails with the status 69 if that is missing
#   slices                    the processors or ABIs, if it has several. Each is built apart, in build-TARGET/SLICE
#   select_slice SLICE        sets the next three for one of them
#   compiler                  the C compiler: a change to it builds the libraries again
#   toolchain                 the CMake toolchain file, if it needs one
#   toolchain_options         for configuring the libraries, vsprite and the bindings
#   options                   for configuring vsprite alone
#   parts                     the libraries to build from source; each has its PART.cmake here
#   foreign_packages          Debian's architecture, and then the libraries to unpack for it
#   before_building TARGET    builds what that CMake target needs from the native build
#   emulate PROGRAM ARG...    runs a program of $cross_build/bin. Without it, nothing can be run
#   around_tests COMMAND...   runs ctest
#   test_target OPTION...     tests it, where ctest will not do
#   make_package              makes the archive and prints its name, where CPack's will not do
: "${root:?}" "${target:?}" "${cache:?}"
packages=(cmake ninja-build python3-glad python3-numpy python3-pil dpkg-dev)
test_packages=()
slices=()
compiler=''
toolchain=''
toolchain_options=()
options=()
parts=()
foreign_packages=()

find_sdk() {
  command -v "$compiler" >/dev/null || fail 69 "--target $target needs $compiler, which is not on the PATH"
}

select_slice() { :; }

before_building() { :; }

around_tests() {
  "$@"
}

test_target() {
  [[ " ${options[*]} " != *" -DVSPRITE_TESTS=OFF "* ]] || fail 2 "--target $target has no tests to run; try package"
  cross_make all
  around_tests ctest --test-dir "$cross_build" --parallel "$(nproc)" --output-on-failure --no-tests=error "$@"
}

make_package() {
  cross_make vsprite-installed
  quietly cpack --config "$cross_build/CPackConfig.cmake" -B "$cross_build"
  find "$cross_build" -maxdepth 1 \( -name 'vsprite-*.zip' -o -name 'vsprite-*.tar.gz' \)
}

# shellcheck source=/dev/null
source "$root/tools/targets/$target.sh"

part_sources() {
  case $1 in
    video) echo libvpx libwebm ;;
    encoders) echo libvpx cmocka ;;
    audio) echo opus libvorbis libogg ;;
    programs) echo libpng1.6 libsdl2 imgui ;;
  esac
}

# A folder is named after its recipe, so that a change to that builds the libraries again.
hash_recipe() { # FILE...
  { wc -c <"$(command -v "$compiler")" && cat "$@"; } | cksum | cut -d ' ' -f 1
}

part_folder() {
  local recipe=("$root"/{tools/targets/{CMakeLists.txt,"$1".cmake},cmake/{Compiler,source/Source}.cmake})
  case $1 in
    video | encoders) recipe+=("$root"/cmake/source/{Vpx*.cmake,*/*}) ;;
    audio) recipe+=("$root/cmake/source/Xiph.cmake") ;;
  esac
  echo "$cache/$variant-$1-$(hash_recipe ${toolchain:+"$toolchain"} "${recipe[@]}" - <<<"${toolchain_options[*]}")"
}

configure() { # SOURCE BUILD OPTION...
  quietly cmake -S "$1" -B "$2" -G Ninja ${toolchain:+--toolchain "$toolchain"} -DCMAKE_BUILD_TYPE=Release \
    "${toolchain_options[@]}" "${@:3}"
}

build_part() { # PART FOLDER
  local work=$cache/$variant-work
  echo "Building the $1 part for $variant, from $(part_sources "$1"). This takes a minute or so, once." >&2
  rm -rf "$work"
  configure "$root/tools/targets" "$work" -DPART="$1" -DSOURCES="$cache/sources" -DCMAKE_INSTALL_PREFIX="$2"
  quietly cmake --build "$work" --parallel "$(nproc)" --target install
  rm -rf "$work"
}

fill_root() {
  local part folder
  mkdir -p "$1"
  ((${#foreign_packages[@]} == 0)) || unpack_sysroot "$1" "${foreign_packages[@]}"
  for part in "${parts[@]}"; do
    folder=$(part_folder "$part")
    fill_once "$folder" build_part "$part"
    cp -a "$folder"/* "$1"
  done
}

make_root() {
  locked "$cache/$variant.lock" fill_once "$target_root" fill_root
}

# use_slice [SLICE]: sets `slice`, `variant`, `cross_build`, and `target_root`, where its libraries are.
use_slice() {
  local part contents=${foreign_packages[*]}
  slice=${1-}
  variant=$target${slice:+-$slice}
  cross_build=$root/build-$target${slice:+/$slice}
  select_slice "$slice"
  for part in "${parts[@]}"; do
    contents+=$(part_folder "$part")
  done
  target_root=$cache/$variant-$(hash_recipe - <<<"$contents")
}

for_each_slice() { # COMMAND...
  local each
  for each in "${slices[@]-}"; do
    use_slice "$each"
    "$@"
  done
}

# Gets all that the target needs, and these packages too. The first slice is then in use.
download() {
  local part sources
  install_packages "${packages[@]}" "$@"
  find_sdk
  for part in "${parts[@]}"; do
    read -ra sources < <(part_sources "$part")
    locked "$cache/sources.lock" fetch_sources "$cache/sources" "${sources[@]}"
  done
  use_slice "${slices[0]-}"
}

# configure_once SOURCE BUILD OPTION...: and again if the libraries have changed.
configure_once() {
  if [[ ! -e $2/build.ninja ]] || ! grep -qxF "VSPRITE_TARGET_ROOT:PATH=$target_root" "$2/CMakeCache.txt"; then
    rm -rf "$2"/{CMakeCache.txt,CMakeFiles,build.ninja}
    configure "$1" "$2" -DVSPRITE_DOWNLOAD=OFF -DVSPRITE_TARGET_ROOT:PATH="$target_root" \
      -DVSPRITE_WERROR="${VSPRITE_WERROR:-OFF}" "${@:3}"
  fi
}

configure_and_build() {
  configure_once "$root" "$cross_build" -DVSPRITE_AUDIO=ON -DVSPRITE_BENCH=OFF "${options[@]}"
  before_building "$@"
  build_in "$cross_build" "$@"
}

# Builds the CMake targets for the slice in use. Standard input and output are left to the program that may follow.
cross_make() {
  {
    make_root
    locked "$cross_build/.lock" configure_and_build "$@"
  } </dev/null >&2
}

# For a binding, in a subshell: (cross windows libraries CMAKE_TARGET...)
cross_libraries() {
  download
  for_each_slice cross_make "$@"
}

build_project() { # SOURCE BUILD OPTION...
  make_root
  configure_once "$1" "$2${slice:+/$slice}" "${@:3}"
  build_in "$2${slice:+/$slice}" all >&2
}

# For a binding that is a CMake project of its own: (cross windows project SOURCE BUILD OPTION...). It is given the
# codecs as static libraries, and nothing else.
cross_project() {
  parts=(video audio)
  foreign_packages=()
  download
  for_each_slice build_project "$@"
}

cross_install() {
  download "${test_packages[@]}"
  ((${#parts[@]})) || make_root
}

cross_test() {
  download "${test_packages[@]}"
  test_target "$@"
}

cross_package() {
  download
  make_package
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
