# One slice of a universal library for macOS. tools/targets/macos.sh names the processor and the compiler.
# The linker signs each library, and nothing may change it afterwards, so it is linked as it is to be installed.
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
set(CMAKE_BUILD_WITH_INSTALL_NAME_DIR ON)
foreach(kind SHARED MODULE)
  string(APPEND CMAKE_${kind}_LINKER_FLAGS_INIT " -Wl,-adhoc_codesign,-dead_strip")
endforeach()

# Homebrew's libraries are for one processor, and are not on a player's Mac.
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
foreach(kind INCLUDE LIBRARY PACKAGE)
  set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
