# What the toolchains for Debian's cross compilers share. They set `triplet` and `emulator`. VSPRITE_TARGET_ROOT names
# a folder with the target's unpacked packages, its C library among them.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_C_COMPILER ${triplet}-gcc)
set(CMAKE_CXX_COMPILER ${triplet}-g++)
set(CMAKE_CROSSCOMPILING_EMULATOR ${emulator} -L ${VSPRITE_TARGET_ROOT})
set(libraries ${VSPRITE_TARGET_ROOT}/usr/lib/${triplet}:${VSPRITE_TARGET_ROOT}/lib/${triplet})
set(CMAKE_EXE_LINKER_FLAGS_INIT -Wl,-rpath-link,${libraries})

set(CMAKE_FIND_ROOT_PATH ${VSPRITE_TARGET_ROOT})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
foreach(kind INCLUDE LIBRARY PACKAGE)
  set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
