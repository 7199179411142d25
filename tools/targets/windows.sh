# shellcheck shell=bash disable=SC2034,SC2154
# Windows x64, with MinGW, under Wine. cross.sh says what this file provides.
# Without the preloader, one start in thousands finds the heap at an address that Wine needs, and exits with 1.
packages+=(g++-mingw-w64-x86-64-win32 libz-mingw-w64-dev libstb-dev nasm llvm wine wine64 wine64-preloader xvfb
  libgl1 libgl1-mesa-dri libglx-mesa0)
test_packages=("${build_packages[@]}" clang clang-tools lld)
parts=(video encoders audio programs)
compiler=x86_64-w64-mingw32-gcc-win32
toolchain=$root/cmake/toolchains/windows.cmake
options=(-DVSPRITE_NATIVE_BUILD="$build" -DVSPRITE_SAMPLE_CLIPS="$build/share/vsprite/samples")

export WINEPREFIX=$cache/wine WINEDEBUG=${WINEDEBUG:--all}
export WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe,winedbg.exe=;${WINEDLLOVERRIDES-}"

# The samples' clips are drawn and encoded by the native build.
before_building() {
  if [[ $1 == all || $1 == vsprite-battle ]]; then
    install_packages "${build_packages[@]}"
    locked "$build/.lock" build_targets vsprite-cli samples/clips/all
  fi
}

# For a binding's library, which has the compiler's own linked in.
add_mingw_notices() { # FOLDER
  install -Dm 644 /usr/share/doc/mingw-w64-common/copyright "$1/mingw-w64/copyright"
  install -Dm 644 /usr/share/doc/gcc-mingw-w64-base/copyright "$1/gcc/copyright"
}

# Wine's helpers outlive the program that starts them, and would hold its pipes open. So they start here, and stay
# for a few seconds after the last program. They keep the display that they started on, so a change waits for that.
start_wine() {
  mkdir -p "$WINEPREFIX"
  if [[ $(cat "$WINEPREFIX/display") != "${DISPLAY-}" ]]; then
    timeout 10 wineserver -w || true
    echo "${DISPLAY-}" >"$WINEPREFIX/display"
  fi
  if wineserver -p5; then
    wine cmd /c exit
  fi
} </dev/null &>/dev/null

# Runs a command on a screen of its own.
on_hidden_screen() {
  local number
  exec {number}< <(exec Xvfb -displayfd 1 -screen 0 1280x1024x24 -nolisten tcp -noreset 2>/dev/null)
  screen_process=$!
  trap 'kill $screen_process' EXIT
  read -ru "$number" DISPLAY || fail 1 "Xvfb did not start"
  export DISPLAY=:$DISPLAY
  locked "$cache/wine.lock" start_wine
  "$@"
}

around_tests() {
  on_hidden_screen "$@"
}

emulate() {
  local command=(wine "$cross_build/bin/$1.exe" "${@:2}")
  if [[ -z ${DISPLAY-} && " $* " =~ \ --(screenshot|backend)[\ =] ]]; then
    on_hidden_screen "${command[@]}"
  else
    locked "$cache/wine.lock" start_wine
    exec "${command[@]}"
  fi
}
