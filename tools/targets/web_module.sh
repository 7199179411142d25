# shellcheck shell=bash disable=SC2034,SC2154
# The web, as a module that another program loads: Godot's web export. It shares that program's C library, so it needs
# Emscripten 4, as Godot does; Debian 12's has another time_t. cross.sh says what this file provides.
compiler=emcc
flags='-fPIC -sSUPPORT_LONGJMP=wasm' # Godot's kind of longjmp, with which libvpx leaves a damaged frame.
toolchain_options=(-DCMAKE_{C,CXX}_FLAGS="$flags")

get_emscripten() { # FOLDER
  from_conda_forge "$1" emscripten=4.0.9
}

find_sdk() {
  if [[ $(emcc -dumpversion 2>/dev/null) != 4.* ]]; then
    [[ -e $cache/emscripten/.complete ]] || command -v micromamba >/dev/null ||
      fail 69 "Godot's web export needs the emcc of Emscripten 4 on the PATH, or micromamba to get it from conda-forge"
    locked "$cache/emscripten.lock" fill_once "$cache/emscripten" get_emscripten
    export PATH=$cache/emscripten/bin:$PATH CONDA_PREFIX=$cache/emscripten
  fi
  toolchain=$(em-config EMSCRIPTEN_ROOT)/cmake/Modules/Platform/Emscripten.cmake
}
