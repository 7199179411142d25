# shellcheck shell=bash disable=SC2034,SC2154
# The web, with the Emscripten on the PATH, or else Debian's. cross.sh says what this file provides.
compiler=emcc
emscripten=/usr/share/emscripten
if [[ $(command -v emcc || echo /usr/bin/emcc) =~ ^(/usr)?/bin/emcc$ ]]; then
  packages+=(emscripten)
  export NODE_PATH=${NODE_PATH:+$NODE_PATH:}/usr/share/nodejs # For a Node.js that is not Debian's.
else
  emscripten=$(em-config EMSCRIPTEN_ROOT)
fi
test_packages=("${build_packages[@]}")
command -v chromium >/dev/null || test_packages+=(chromium)
parts=(video encoders audio)
toolchain=$emscripten/cmake/Modules/Platform/Emscripten.cmake
options=(-DVSPRITE_NATIVE_BUILD="$build" -DVSPRITE_SAMPLE_CLIPS="$build/share/vsprite/samples")

# The page's clip, and the right answers for its test, come from the native build.
before_building() {
  [[ $1 != all ]] || locked "$build/.lock" build_targets vsprite-cli vsprite-sample-clip
}
