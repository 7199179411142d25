# Linux on AArch64, with Debian's cross compiler. VSPRITE_TARGET_ROOT names a folder with the target's unpacked
# packages, its C library among them.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -cpu cortex-a72 -L ${VSPRITE_TARGET_ROOT})
set(libraries ${VSPRITE_TARGET_ROOT}/usr/lib/aarch64-linux-gnu:${VSPRITE_TARGET_ROOT}/lib/aarch64-linux-gnu)
set(CMAKE_EXE_LINKER_FLAGS_INIT -Wl,-rpath-link,${libraries})

set(CMAKE_FIND_ROOT_PATH ${VSPRITE_TARGET_ROOT})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
foreach(kind INCLUDE LIBRARY PACKAGE)
  set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
