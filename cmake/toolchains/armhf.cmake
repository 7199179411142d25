# Linux on 32-bit ARM with NEON, with Debian's cross compiler.
set(CMAKE_SYSTEM_PROCESSOR armv7)
set(triplet arm-linux-gnueabihf)
set(emulator qemu-arm -cpu cortex-a9)
set(CMAKE_C_FLAGS_INIT -mfpu=neon)
set(CMAKE_CXX_FLAGS_INIT "-mfpu=neon -Wno-psabi") # Or each use of a vector notes a change made in GCC 7.
include(${CMAKE_CURRENT_LIST_DIR}/debian.cmake)
