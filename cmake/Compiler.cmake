# Language levels, warnings and sanitizers, for every target of this project and none of a parent's.
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_CXX_STANDARD 17)

if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wvla
                      "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>")
  if(VSPRITE_WERROR)
    add_compile_options(-Werror)
  endif()
  if(VSPRITE_SANITIZE)
    add_compile_options(-fsanitize=${VSPRITE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${VSPRITE_SANITIZE})
  endif()
  if(VSPRITE_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
    add_link_options(-fsanitize=fuzzer-no-link)
  endif()
endif()

if(MSVC)
  add_compile_options(/utf-8)
  add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
elseif(MINGW)
  # A DLL or a program then needs only Windows' own DLLs, and none of MinGW's.
  add_link_options(-static)
endif()

# GCC for 64-bit Windows spills 32-byte vectors with aligned moves to a stack that it aligns to 16 bytes. Code with
# AVX takes this flag.
set(VSPRITE_UNALIGNED_MOVES "")
if(CMAKE_C_COMPILER_ID STREQUAL GNU AND (WIN32 OR CYGWIN))
  include(CheckCCompilerFlag)
  check_c_compiler_flag(-Wa,-muse-unaligned-vector-move VSPRITE_HAS_UNALIGNED_MOVES)
  if(VSPRITE_HAS_UNALIGNED_MOVES)
    set(VSPRITE_UNALIGNED_MOVES -Wa,-muse-unaligned-vector-move)
  else()
    set(VSPRITE_UNALIGNED_MOVES -DVSP_NO_AVX2)
  endif()
endif()

set(VSPRITE_PIC ON)
if(EMSCRIPTEN)
  set(VSPRITE_PIC OFF)
  # Objects with atomics and bulk memory link into a program with threads, and into one without.
  add_compile_options(-msimd128 -matomics -mbulk-memory)
endif()
