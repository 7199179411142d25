# shellcheck shell=bash disable=SC2154
# The LÖVE binding. Its tests run on the package, unpacked outside the checkout.
love_build=$root/build-love

binding_install() {
  install_packages "${build_packages[@]}" dpkg-dev love xvfb xauth zip
  locked "$cache/sources.lock" fetch_sources "$cache/sources" libvpx libwebm opus libvorbis libogg
  (cross windows install)
}

# The codecs are linked in, so that a player's machine needs none. Of Debian's archives, libvpx's suits that.
build_for_linux() {
  cmake -S "$root" -B "$love_build/linux" -G Ninja --log-level=WARNING -DVSPRITE_AUDIO=ON \
    -DVSPRITE_{GL,TOOLS,SAMPLES,TESTS,INSTALL,BENCH,DOWNLOAD}=OFF -DVSPRITE_WERROR="${VSPRITE_WERROR:-OFF}" \
    -DVSPRITE_vpx_LIBRARY="$(gcc -print-file-name=libvpx.a)" -DVSPRITE_WEBM_SOURCE_DIR="$cache/sources/libwebm" \
    -DVSPRITE_OPUS_SOURCE_DIR="$cache/sources/opus" -DVSPRITE_VORBIS_SOURCE_DIR="$cache/sources/libvorbis" \
    -DVSPRITE_OGG_SOURCE_DIR="$cache/sources/libogg" >/dev/null
  cmake --build "$love_build/linux" --parallel "$(nproc)" --target vsprite-love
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

fill_module() { # FOLDER
  local name
  install -Dm 644 -t "$1" "$root"/{bindings/love/vsprite/*.lua,docs/love.md,LICENSE}
  python3 "$root/bindings/love/declare.py" "$root"/include/vsprite/{vsprite,frame,render,audio}.h >"$1/declarations.lua"
  print_shaders >"$1/glsl.lua"
  install -Dt "$1/linux-$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/')" "$love_build/linux/lib/vsprite-love.so"
  install -Dt "$1/windows-x64" "$root/build-windows/lib/vsprite-love.dll"
  for name in libvpx libwebm opus libvorbis libogg; do
    find "$cache/sources/$name" -maxdepth 1 \( -name 'LICENSE*' -o -name 'PATENTS*' -o -name COPYING \) \
      -exec install -Dm 644 -t "$1/notices/$name" {} +
  done
  install -Dm 644 "$root/tools/languages/LICENSE.unicode" "$1/notices/cldr/LICENSE"
  install -Dm 644 /usr/share/doc/mingw-w64-common/copyright "$1/notices/mingw-w64/copyright"
  install -Dm 644 /usr/share/doc/gcc-mingw-w64-base/copyright "$1/notices/gcc/copyright"
}

make_package() {
  local version
  version=$(sed -n 's/^project(vsprite VERSION \([0-9.]*\).*/\1/p' "$root/CMakeLists.txt")
  package=$love_build/vsprite-love-$version.zip
  build_for_linux
  (cross windows libraries vsprite-love)
  rm -rf "$love_build"/{vsprite,vsprite-love-*.zip}
  fill_module "$love_build/vsprite"
  (cd "$love_build" && zip -qr "$package" vsprite)
} >&2

binding_package() {
  binding_install >&2
  locked "$love_build/.lock" make_package
  echo "$package"
}

binding_test() {
  binding_package >/dev/null
  locked "$build/.lock" build_targets vsprite-cli vsprite-vpx
  xvfb-run -a -s '-screen 0 800x600x24' /usr/bin/python3 -B "$root/bindings/love/tests/run.py" "$package" "$build/bin" "$@"
}
