# shellcheck shell=bash disable=SC2034,SC2154
# Linux on 32-bit ARM with NEON, under qemu. libvpx is built as it is for a phone, and the other libraries are Debian's.
# cross.sh says what this file provides.
packages+=(g++-arm-linux-gnueabihf qemu-user)
compiler=arm-linux-gnueabihf-gcc
toolchain=$root/cmake/toolchains/armhf.cmake
options=(-DVSPRITE_SAMPLES=OFF)
parts=(video encoders)
foreign_packages=(armhf libopus-dev libvorbis-dev libpng-dev libegl-dev libegl-mesa0 libgl1-mesa-dri)

export GALLIUM_DRIVER=softpipe # Under qemu-arm, Debian 12's llvmpipe draws nothing for the GL suites.

emulate() {
  exec qemu-arm -cpu cortex-a9 -L "$target_root" "$cross_build/bin/$1" "${@:2}"
}
