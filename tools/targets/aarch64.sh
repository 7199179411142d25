# shellcheck shell=bash disable=SC2034,SC2154
# Linux on AArch64, under qemu, with Debian's own libraries. cross.sh says what this file provides.
packages+=(g++-aarch64-linux-gnu qemu-user)
compiler=aarch64-linux-gnu-gcc
toolchain=$root/cmake/toolchains/aarch64.cmake
options=(-DVSPRITE_SAMPLES=OFF)
foreign_packages=(
  arm64 libvpx-dev libwebm-dev libopus-dev libvorbis-dev libcmocka-dev libpng-dev libegl-dev libegl-mesa0 libgl1-mesa-dri
)

emulate() {
  exec qemu-aarch64 -cpu cortex-a72 -L "$target_root" "$cross_build/bin/$1" "${@:2}"
}
