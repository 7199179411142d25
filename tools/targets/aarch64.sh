# shellcheck shell=bash disable=SC2034,SC2154
# Linux on AArch64, under qemu, with Debian's own libraries. cross.sh says what this file provides.
packages+=(g++-aarch64-linux-gnu qemu-user)
compiler=aarch64-linux-gnu-gcc
toolchain=$root/cmake/toolchains/aarch64.cmake
options=(-DVSPRITE_SAMPLES=OFF)

fill_root() {
  unpack_foreign "$1" arm64 libvpx-dev libwebm-dev libopus-dev libvorbis-dev libcmocka-dev libpng-dev \
    libegl-dev libegl-mesa0 libgl1-mesa-dri
  # Links such as libz.so name the root of the machine that they were meant for.
  find "$1" -lname '/*' -printf '%l\0%p\0' | while read -rd '' to && read -rd '' link; do
    ln -sfn "$1$to" "$link"
  done
  # The compiler brings its own C library, and two sets of headers would mix.
  dpkg -L libc6-dev-arm64-cross linux-libc-dev-arm64-cross | sed -n "s|^/usr/aarch64-linux-gnu/include/||p" |
    (cd "$1/usr/include" && xargs rm -f 2>/dev/null) || true
}

emulate() {
  exec qemu-aarch64 -cpu cortex-a72 -L "$target_root" "$cross_build/bin/$1" "${@:2}"
}
