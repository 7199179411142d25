# shellcheck shell=bash disable=SC2034,SC2154
# macOS, as universal libraries: with Xcode on a Mac, and elsewhere with macos_kit.sh. Each processor is built apart,
# as libvpx has other files for each. cross.sh says what this file provides.
packages+=(nasm)
slices=(arm64 x86_64)
parts=(video audio)
options=("-DVSPRITE_"{TOOLS,SAMPLES,TESTS,SDL_GPU}"=OFF" -DCMAKE_INSTALL_LIBDIR=lib)
macos_build=$root/build-macos

oldest_macos() { # SLICE
  if [[ $1 == arm64 ]]; then echo 11.0; else echo 10.13; fi
}

find_sdk() {
  if [[ $(uname) == Darwin ]]; then
    compiler=$(xcrun --sdk macosx --find clang 2>/dev/null) ||
      fail 69 "building for macOS needs Xcode or its command-line tools: xcode-select --install"
    lipo=lipo
    kit_options=(-DCMAKE_OSX_SYSROOT=macosx)
  else
    # shellcheck source=tools/targets/macos_kit.sh
    source "$root/tools/targets/macos_kit.sh"
    use_kit
  fi
  command -v nasm >/dev/null || fail 69 "libvpx's x86 code needs nasm; on a Mac: brew install nasm"
}

select_slice() {
  toolchain=$root/cmake/toolchains/macos.cmake
  toolchain_options=("${kit_options[@]}" -DCMAKE_OSX_ARCHITECTURES="$1" -DCMAKE_OSX_DEPLOYMENT_TARGET="$(oldest_macos "$1")")
}

join_slices() { # FOLDER PATH OUTPUT: from FOLDER/SLICE/PATH
  "$lipo" -create "$1"/{arm64,x86_64}/"$2" -output "$3"
}

check_library() { # LIBRARY OPTION...
  python3 -B "$root/tools/targets/check_macho.py" "$@" >&2
}

install_slice() { # FOLDER
  cross_make vsprite-installed
  quietly cmake --install "$cross_build" --prefix "$1/$slice"
}

pack_libraries() {
  local stage=$macos_build/stage name file headers=$root/include/vsprite
  name=vsprite-$(print_version)-macos
  rm -rf "$stage" "$macos_build"/vsprite-*.tar.gz
  for_each_slice install_slice "$stage"
  cp -RP "$stage/arm64" "$stage/$name"
  for file in "$stage/$name"/lib/*.{a,dylib}; do
    [[ -L $file ]] || join_slices "$stage" "lib/${file##*/}" "$file"
  done
  file=$stage/$name/lib/libvsprite
  check_library "$file.dylib" --decodes --headers "$headers"/{vsprite,frame,render,private/*}.h
  check_library "$file-gl.dylib" --headers "$headers/gl.h"
  check_library "$file-audio.dylib" --headers "$headers/audio.h"
  cmake -E chdir "$stage" cmake -E tar czf "../$name.tar.gz" "$name"
  echo "$macos_build/$name.tar.gz"
}

make_package() {
  locked "$macos_build/.lock" pack_libraries
}

test_target() {
  local package
  make_package
  package=$(echo "$macos_build"/vsprite-*.tar.gz)
  VSPRITE_PACKAGE=$package VSPRITE_CMAKE_OPTIONS=$(printf '%s\n' "${kit_options[@]}") \
    python3 -B "$root/tests/targets/test_macos.py" "$@"
}
