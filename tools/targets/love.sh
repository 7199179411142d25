# shellcheck shell=bash disable=SC2034,SC2154
# The LÖVE binding. Its tests run on the package, unpacked outside the checkout.
love_build=$root/build-love
module=$love_build/vsprite
platforms=(linux windows macos) # Each has its add_PLATFORM here.

binding_install() {
  install_packages "${build_packages[@]}" dpkg-dev love xvfb xauth zip
  locked "$cache/sources.lock" fetch_sources "$cache/sources" libvpx libwebm opus libvorbis libogg
}

# The codecs are linked in, so that a player's machine needs none. Of Debian's archives, libvpx's suits that.
add_linux() {
  need_linux
  cmake -S "$root" -B "$love_build/linux" -G Ninja --log-level=WARNING -DVSPRITE_AUDIO=ON \
    -DVSPRITE_{GL,TOOLS,SAMPLES,TESTS,INSTALL,BENCH,DOWNLOAD}=OFF -DVSPRITE_WERROR="${VSPRITE_WERROR:-OFF}" \
    -DVSPRITE_vpx_LIBRARY="$(gcc -print-file-name=libvpx.a)" -DVSPRITE_WEBM_SOURCE_DIR="$cache/sources/libwebm" \
    -DVSPRITE_OPUS_SOURCE_DIR="$cache/sources/opus" -DVSPRITE_VORBIS_SOURCE_DIR="$cache/sources/libvorbis" \
    -DVSPRITE_OGG_SOURCE_DIR="$cache/sources/libogg" >/dev/null
  build_in "$love_build/linux" vsprite-love
  install -Dt "$module/linux-$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/')" "$love_build/linux/lib/vsprite-love.so"
}

add_windows() {
  cross windows libraries vsprite-love
  install -Dt "$module/windows-x64" "$cross_build/lib/vsprite-love.dll"
  add_mingw_notices "$module/notices"
}

add_macos() {
  cross macos libraries vsprite-love
  mkdir "$module/macos"
  join_slices "$macos_build" lib/vsprite-love.dylib "$module/macos/vsprite-love.dylib"
  check_library "$module/macos/vsprite-love.dylib" --decodes --headers "$root"/include/vsprite/{vsprite,frame,render,audio}.h
}

print_shaders() {
  local entry
  echo "-- Generated from vsprite's shaders."
  echo 'return {'
  for entry in prelude=prelude.glsl merge=merge.glsl vertex=sprite.vert fragment=sprite.frag; do
    printf '%s = [=[\n%s\n]=],\n' "${entry%=*}" "$(<"$root/shaders/${entry#*=}")"
  done
  echo '}'
}

pack() { # PLATFORM...
  package=$love_build/vsprite-love-$(print_version).zip
  rm -rf "$module" "$love_build"/vsprite-love-*.zip
  copy_notices "$module/notices"
  cp "$root"/{bindings/love/vsprite/*.lua,docs/love.md,LICENSE} "$module"
  python3 "$root/bindings/love/declare.py" "$root"/include/vsprite/{vsprite,frame,render,audio}.h >"$module/declarations.lua"
  print_shaders >"$module/glsl.lua"
  add_platforms "$@"
  cmake -E chdir "$love_build" cmake -E tar cf "$package" --format=zip vsprite
} >&2

binding_package() {
  binding_install >&2
  locked "$love_build/.lock" pack "$@"
  echo "$package"
}

binding_test() {
  binding_package linux windows >/dev/null
  locked "$build/.lock" build_targets vsprite-cli vsprite-vpx
  xvfb-run -a -s '-screen 0 800x600x24' /usr/bin/python3 -B "$root/bindings/love/tests/run.py" "$package" "$build/bin" "$@"
}
