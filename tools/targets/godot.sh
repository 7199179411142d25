# shellcheck shell=bash disable=SC2034,SC2154
# tools/dev --target godot. It uses the Godot 4 that $GODOT names, or else downloads Debian unstable's. If neither can
# be had, it ends with the status 69.
godot_source=$root/bindings/godot
godot_build=$root/build-godot
godot_root=$cache/godot
addon=$godot_build/package/addons/vsprite
# Each has its add_PLATFORM here, and its lines in addon/vsprite.gdextension.
platforms=(linux aarch64 windows macos android ios web)
c_library='(lib(c|m|dl|pthread)|ld-linux.*)\.so.*'
extension_options=(-DGODOT_HEADER_DIR="$godot_build/include")

# Debian unstable's programs need its own C library, so they are started through its loader.
write_launcher() { # FOLDER
  cat >"$1/launch" <<'TEXT'
#!/usr/bin/env bash
root=$(dirname "$(realpath "$0")")
libraries=$root/usr/lib/x86_64-linux-gnu
export VK_DRIVER_FILES=$root/usr/share/vulkan/icd.d/lvp_icd.json __GLX_VENDOR_LIBRARY_NAME=mesa
# The system's Mesa would cut a shared cache's index short while this one has it mapped.
export MESA_SHADER_CACHE_DIR=$root/shader-cache
loader=$libraries/ld-linux-x86-64.so.2 program=$root/usr/bin/godot
# An exported game looks for its pack beside the running file, which here is the loader.
if [[ ${1-} == --game ]]; then
  loader=${2%.*} program=$2
  cp "$libraries/ld-linux-x86-64.so.2" "$loader"
  shift 2
fi
exec "$loader" --library-path "$libraries:$libraries/pulseaudio" "$program" "$@"
TEXT
  chmod +x "$1/launch"
}

download_godot() {
  unpack_unstable "$godot_root" godot godot-template-release libgl1 libgl1-mesa-dri libglx-mesa0 libvulkan1 \
    mesa-vulkan-drivers
}

find_godot() {
  godot=${GODOT:-$godot_root/launch}
  if [[ -z ${GODOT-} ]]; then
    { locked "$cache/godot.lock" download_godot && write_launcher "$godot_root"; } ||
      fail 69 "Godot could not be downloaded from Debian unstable; set GODOT to a Godot of version 4.5 or later"
  fi
  godot=$(command -v "$godot" | sed "s|^[^/]|$PWD/&|") || true
  "$godot" --headless --version &>/dev/null || fail 69 "${GODOT:-The Godot in $godot_root} does not start"
}

binding_install() {
  install_packages "${build_packages[@]}" xvfb xauth dpkg-dev
  locked "$cache/sources.lock" fetch_sources "$cache/sources" libvpx libwebm opus libvorbis libogg
  find_godot
}

write_header() {
  local folder=$godot_build/include
  mkdir -p "$folder/new"
  (cd "$folder/new" && "$godot" --headless --dump-gdextension-interface >/dev/null)
  cmp -s "$folder"/{new/,}gdextension_interface.h || mv "$folder"/{new/,}gdextension_interface.h
}

# build_extension TARGET: in build-godot/TARGET, or a folder of that for each slice. What cross.sh and the target's
# file define is at hand afterwards.
build_extension() {
  cross "$1" project "$godot_source" "$godot_build/$1" "${extension_options[@]}"
}

check_needs() { # OBJDUMP LIBRARY ALLOWED
  local foreign
  foreign=$("$1" -p "$addon/bin/$2" | sed -nE 's/.*(DLL Name:|NEEDED) +//p' | grep -ivxE "$3") || return 0
  fail 1 "$2 needs $foreign, which a player's machine may lack"
}

# Debian has no static libwebm, and its static libopus cannot go into a shared library.
add_linux() {
  local name archives=()
  need_linux
  for name in vpx vorbis ogg; do
    archives+=("-DVSPRITE_${name}_LIBRARY=$(cc -print-file-name="lib$name.a")")
  done
  cmake -S "$godot_source" -B "$godot_build/linux" -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=Release \
    "${extension_options[@]}" -DVSPRITE_DOWNLOAD=OFF -DVSPRITE_WERROR="${VSPRITE_WERROR:-OFF}" "${archives[@]}" \
    -DVSPRITE_WEBM_SOURCE_DIR="$cache/sources/libwebm" -DVSPRITE_OPUS_SOURCE_DIR="$cache/sources/opus" >/dev/null
  build_in "$godot_build/linux" all >&2
  cp "$godot_build/linux/libvsprite-godot.so" "$addon/bin"
  check_needs objdump libvsprite-godot.so "$c_library"
}

add_aarch64() {
  build_extension aarch64
  cp "$godot_build/aarch64/libvsprite-godot.so" "$addon/bin/libvsprite-godot.arm64.so"
  check_needs aarch64-linux-gnu-objdump libvsprite-godot.arm64.so "$c_library"
}

add_macos() {
  build_extension macos
  join_slices "$godot_build/macos" libvsprite-godot.dylib "$addon/bin/libvsprite-godot.dylib"
  check_library "$addon/bin/libvsprite-godot.dylib" --decodes --exports vsprite_godot_init
}

add_web() {
  build_extension web_module
  cp "$godot_build"/web_module/vsprite-godot-{threads,nothreads}.wasm "$addon/bin"
}

add_windows() {
  build_extension windows
  cp "$godot_build/windows/vsprite-godot.dll" "$addon/bin"
  add_mingw_notices "$addon/notices"
  check_needs x86_64-w64-mingw32-objdump vsprite-godot.dll '(kernel32|msvcrt)\.dll'
  locked "$cache/wine.lock" start_wine
  wine "$godot_build/windows/load-check.exe" "$addon/bin/vsprite-godot.dll" ||
    fail 1 "the Windows DLL does not load under Wine"
}

add_android_slice() {
  add_library "$godot_build/android/$slice/libvsprite-godot.so" "$addon/bin/android/$slice"
}

add_android() {
  build_extension android
  for_each_slice add_android_slice
}

# Godot wraps it in a framework as it exports.
add_ios() {
  cross ios device_project "$godot_source" "$godot_build/ios" "${extension_options[@]}"
  mkdir "$addon/bin/ios"
  cp "$godot_build/ios/$slice/libvsprite-godot.dylib" "$addon/bin/ios"
}

make_addon() { # PLATFORM...
  rm -rf "$godot_build/package"
  mkdir -p "$addon/bin"
  cp -R "$godot_source"/addon/* "$root/LICENSE" "$addon"
  copy_notices "$addon/notices"
  write_header
  add_platforms "$@"
}

# The addon for these platforms, and the demo with its clips.
make_addon_and_demo() { # PLATFORM...
  local demo=$godot_build/package/demo
  make_addon "$@"
  mkdir -p "$demo/clips"
  locked "$build/.lock" build_targets vsprite-{cli,vpx} \
    vsprite-{sample,backdrop,critter,golem,lit,reveal,soldier,spell,sword,wraith}-clip
  cp -r "$godot_source"/demo/* "$demo"
  cp "$build"/share/vsprite/samples/{creature,backdrop,critter,golem,lit,reveal,soldier,spell,sword,wraith}.webm \
    "$demo/clips"
}

run_suites() { # OPTION...
  local python
  python=$(sed -n 's/^VSPRITE_PYTHON:FILEPATH=//p' "$build/CMakeCache.txt")
  xvfb-run -a -s '-screen 0 1280x800x24' "$python" -B "$godot_source/tests/run.py" --godot "$godot" \
    --programs "$build/bin" --package "$godot_build/package" --work "$godot_build/tests" "$@"
}

# This machine's Godot exports a game with Debian's template for arm64, and qemu runs it.
test_aarch64() { # OPTION...
  local folder=$cache/godot-arm64
  locked "$folder.lock" unpack_unstable "$folder" godot-template-release:arm64 libgl1 libgl1-mesa-dri libglx-mesa0 ||
    fail 69 "Godot for arm64 could not be downloaded from Debian unstable"
  ln -sfn usr/lib "$folder/lib" # Where a program looks for its loader.
  locked "$godot_build/.lock" make_addon_and_demo linux aarch64
  # Without DRI_PRIME, Godot forks to look for a second GPU, and qemu 7.2 fails in the child.
  DRI_PRIME=0 QEMU_LD_PREFIX=$folder MESA_SHADER_CACHE_DIR=$folder/shader-cache \
    run_suites --template "$folder/usr/bin/godot-template-release" --architecture arm64 \
    --emulator 'qemu-aarch64 -cpu cortex-a72' export "$@"
}

binding_test() {
  local template=()
  binding_install
  if [[ ${1-} == aarch64 ]]; then
    test_aarch64 "${@:2}"
    return
  fi
  locked "$godot_build/.lock" make_addon_and_demo linux
  [[ -n ${GODOT-} ]] || template=(--template "$godot_root/usr/bin/godot-template-release")
  run_suites "${template[@]}" "$@"
}

pack() {
  local version name
  make_addon_and_demo "$@"
  version=$(print_version)
  cd "$godot_build/package" || return
  cp -r addons demo
  rm -f ../vsprite-godot-*.zip
  for name in addons:vsprite-godot demo:vsprite-godot-demo; do
    cmake -E tar cf "../${name#*:}-$version.zip" --format=zip "${name%:*}"
    echo "$godot_build/${name#*:}-$version.zip"
  done
}

binding_package() {
  binding_install
  locked "$godot_build/.lock" pack "$@"
}

pack_addon() { # TARGET
  local archive
  archive=$root/build-$1/vsprite-godot-$(print_version)-$1.zip
  make_addon "$1"
  rm -f "$root/build-$1"/vsprite-godot-*.zip
  (cd "$godot_build/package" && cmake -E tar cf "$archive" --format=zip addons)
  echo "$archive"
}

# For a phone's own package: the addon with that target's libraries alone.
binding_addon() { # TARGET
  find_godot
  locked "$godot_build/.lock" pack_addon "$1"
}
