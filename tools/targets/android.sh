# shellcheck shell=bash disable=SC2034,SC2154
# Android, with the user's NDK. Its tests run on the device or emulator that adb finds. cross.sh says what this file
# provides.
packages+=(nasm)
slices=(arm64-v8a armeabi-v7a x86_64 x86)
parts=(video audio)
toolchain=$root/cmake/toolchains/android.cmake
options=(-DVSPRITE_{TOOLS,SAMPLES,TESTS,SDL_GPU}"=OFF")
android_build=$root/build-android
device_root=/data/local/tmp/vsprite

# shellcheck source=tools/targets/phones.sh
source "$root/tools/targets/phones.sh"

find_sdk() {
  ndk=$(cmake -P "$toolchain") || fail 69 "there is no Android NDK"
  ndk_tools=$(echo "$ndk"/toolchains/llvm/prebuilt/*/bin)
  compiler=$ndk_tools/clang
  [[ -x $compiler ]] || fail 69 "the NDK in $ndk has no compiler for this machine"
}

select_slice() {
  toolchain_options=(-DANDROID_NDK="$ndk" -DANDROID_ABI="$1")
}

# add_library LIBRARY FOLDER: a stripped copy, which must load on any device.
add_library() {
  local copy=$2/${1##*/} listing foreign
  mkdir -p "$2"
  "$ndk_tools/llvm-strip" --strip-unneeded -o "$copy" "$1"
  listing=$("$ndk_tools/llvm-readelf" --wide --program-headers --dynamic "$copy")
  if grep -E '^ *LOAD ' <<<"$listing" | grep -qvE ' 0x(4|8|10)000$'; then
    fail 1 "$1 is not aligned to pages of 16 KB"
  fi
  foreign=$(sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p' <<<"$listing" | grep -vxE 'lib(c|m|dl|android|vsprite)\.so') || return 0
  fail 1 "$1 needs $foreign, which an app may lack"
}

# add_module NAME FILE USES HEADER...: a module of the Prefab package, for the slice in use. The C++ runtime is hidden
# inside, so it suits a game with any.
add_module() {
  local module=$android_build/aar/prefab/modules/$1 api major name
  local folder=$module/libs/android.$slice
  add_library "$cross_build/lib/$2.so" "$folder"
  mkdir -p "$module/include/vsprite"
  for name in "${@:4}"; do
    cp "$root/include/vsprite/$name.h" "$module/include/vsprite"
  done
  api=$(sed -n 's/^ANDROID_PLATFORM:.*=android-//p' "$cross_build/CMakeCache.txt")
  major=$(sed -n 's/^Pkg.Revision *= *\([0-9]*\).*/\1/p' "$ndk/source.properties")
  printf '{"library_name": "%s", "export_libraries": [%s]}\n' "$2" "${3:+\":$3\"}" >"$module/module.json"
  printf '{"abi": "%s", "api": %d, "ndk": %d, "stl": "none", "static": false}\n' "$slice" "$api" "$major" \
    >"$folder/abi.json"
  printf '<manifest xmlns:android="%s" package="org.vsprite"><uses-sdk android:minSdkVersion="%d"/></manifest>\n' \
    http://schemas.android.com/apk/res/android "$api" >"$android_build/aar/AndroidManifest.xml"
}

add_modules() {
  cross_make vsprite{,_gl,_audio}_shared
  add_module vsprite libvsprite '' vsprite frame render android
  add_module gl libvsprite-gl vsprite gl
  add_module audio libvsprite-audio vsprite audio
}

pack_archive() {
  local stage=$android_build/aar archive
  archive=$android_build/vsprite-$(print_version).aar
  rm -rf "$stage" "$android_build"/vsprite-*.aar
  for_each_slice add_modules
  printf '{"schema_version": 2, "name": "vsprite", "version": "%s", "dependencies": []}\n' "$(print_version)" \
    >"$stage/prefab/prefab.json"
  copy_library_notices "$stage/META-INF"
  (cd "$stage" && cmake -E tar cf "$archive" --format=zip AndroidManifest.xml META-INF prefab)
  echo "$archive"
}

make_package() {
  locked "$android_build/.lock" pack_archive
  make_godot_addon
}

# The device gets what the tests open, each under its own path on this machine.
push() { # PATH...
  local path
  for path; do
    adb shell mkdir -p "$(printf %q "$device_root${path%/*}")"
    quietly adb push "$path" "$device_root$path"
  done
}

test_target() {
  local abi
  PATH=$PATH:${ANDROID_HOME:-$ndk/../..}/platform-tools
  abi=$(adb shell getprop ro.product.cpu.abi </dev/null | tr -d '\r') ||
    fail 69 "the tests need adb, and one device or emulator; ANDROID_SERIAL chooses among several"
  slices=("$abi")
  parts+=(encoders)
  options+=(-DVSPRITE_TESTS=ON -DVSPRITE_DEVICE_ROOT="$device_root"
    -DCMAKE_CROSSCOMPILING_EMULATOR="$root/tools/targets/adb-run;$device_root")
  download
  cross_make all
  adb shell rm -rf "$device_root"
  push "$root/tests/data" "$cross_build"/{lib/libvsprite.so,lib/libtest_engine_plug_in.so}
  ctest --test-dir "$cross_build" --parallel 2 --output-on-failure --no-tests=error "$@"
}
