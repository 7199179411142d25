# shellcheck shell=bash disable=SC2034,SC2154
# Windows x64, with MinGW, under Wine. cross.sh says what this file provides.
packages+=(g++-mingw-w64-x86-64-win32 libz-mingw-w64-dev libstb-dev nasm llvm wine wine64 xvfb xauth libgl1
  libgl1-mesa-dri libglx-mesa0)
test_packages=("${build_packages[@]}" clang clang-tools lld)
sources=(libvpx libwebm cmocka libpng1.6 libsdl2 imgui)
compiler=x86_64-w64-mingw32-gcc-win32
toolchain=$root/cmake/toolchains/windows.cmake
options=(-DVSPRITE_NATIVE_BUILD="$build" -DVSPRITE_SAMPLE_CLIPS="$build/share/vsprite/samples")

export WINEPREFIX=$cache/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='

# The samples' clips are drawn and encoded by the native build.
before_building() {
  if [[ $1 == all || $1 == vsprite-battle ]]; then
    install_packages "${build_packages[@]}"
    build_targets vsprite-cli samples/clips/all
  fi
}

# Wine's helpers outlive the program that starts them, and would hold its pipes open. So they start here.
start_wine() {
  wineserver -p10 || return 0
  wine cmd /c exit
} </dev/null &>/dev/null

emulate() {
  mkdir -p "$WINEPREFIX"
  locked "$cache/wine.lock" start_wine
  exec wine "$cross_build/bin/$1.exe" "${@:2}"
}
