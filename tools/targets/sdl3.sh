# shellcheck shell=bash disable=SC2154
# tools/dev --target sdl3: vsprite::sdl_gpu, on this machine's Vulkan driver or else on lavapipe. It uses the SDL3 that
# pkg-config finds, or else builds Debian 13's. If neither can be had, it ends with the status 69.
sdl3_build=$root/build-sdl3
sdl3_root=$cache/sdl3

# The programs need a window and a GPU, and no speed of SDL's own.
build_sdl3() { # FOLDER
  local work=$1/.work
  echo "Building SDL3 from Debian 13's source. This takes a minute, once." >&2
  { suite_apt "$work" deb-src trixie && (cd "$work" && apt-get -qq -c apt.conf source libsdl3 >/dev/null); } ||
    fail 69 "SDL3 could not be downloaded from Debian 13; install version 3.2 or later where pkg-config finds it"
  quietly cmake -S "$work"/libsdl3-*/ -B "$work/build" -G Ninja -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS=-w \
    -DSDL_{AUDIO,RENDER,CAMERA,HAPTIC,HIDAPI_{JOYSTICK,LIBUSB},POWER,SENSOR,DIALOG,ASSEMBLY,TEST_LIBRARY}=OFF \
    -DSDL_{OPENGL,OPENGLES,WAYLAND,KMSDRM,DBUS,IBUS,LIBUDEV,LIBURING}=OFF \
    -DCMAKE_INSTALL_PREFIX="$1" -DCMAKE_INSTALL_LIBDIR=lib
  quietly cmake --build "$work/build" --parallel "$(nproc)" --target install
  rm -rf "$work"
}

binding_install() {
  install_packages "${build_packages[@]}" dpkg-dev libxext-dev libvulkan1 mesa-vulkan-drivers "$@"
  if pkg-config --atleast-version=3.2 sdl3; then
    sdl3_root=$(pkg-config --variable=prefix sdl3)
  else
    locked "$cache/sdl3.lock" fill_once "$sdl3_root" build_sdl3
  fi
}

configure_and_build() { # CMAKE_TARGET...
  [[ -e $sdl3_build/build.ninja ]] ||
    quietly cmake -S "$root" -B "$sdl3_build" -G Ninja -DCMAKE_PREFIX_PATH="$sdl3_root" -DVSPRITE_SDL_GPU=ON \
      -DVSPRITE_{BENCH,DOWNLOAD}=OFF -DVSPRITE_WERROR="${VSPRITE_WERROR:-OFF}"
  build_in "$sdl3_build" "$@"
}

binding_test() {
  binding_install vulkan-validationlayers xvfb xauth xdotool
  locked "$sdl3_build/.lock" configure_and_build tests/sdl_gpu/all
  ctest --test-dir "$sdl3_build" --parallel "$(nproc)" --output-on-failure --no-tests=error --label-regex sdl_gpu "$@"
}

binding_run() {
  [[ ${1-} =~ ^vsprite(-sdl-gpu)?$ ]] || fail 2 "run takes vsprite or vsprite-sdl-gpu, such as: run vsprite-sdl-gpu clip.webm"
  {
    binding_install
    locked "$sdl3_build/.lock" configure_and_build "${1/%vsprite/vsprite-cli}"
  } </dev/null >&2
  exec "$sdl3_build/bin/$1" "${@:2}"
}

# Makes src/sdl_gpu/compiled anew. Only Debian unstable has a compiler of shader model 5.1.
binding_shaders() {
  local folder=$cache/vkd3d libraries=$cache/vkd3d/usr/lib/x86_64-linux-gnu
  install_packages python3 glslang-tools spirv-tools spirv-cross
  locked "$cache/vkd3d.lock" unpack_unstable "$folder" vkd3d-compiler ||
    fail 69 "vkd3d-compiler could not be downloaded from Debian unstable"
  python3 -B "$root/src/sdl_gpu/make_shaders.py" \
    "$libraries/ld-linux-x86-64.so.2" --library-path "$libraries" "$folder/usr/bin/vkd3d-compiler"
}
