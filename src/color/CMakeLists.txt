set(kernels alpha.c composite.c run_avx2.c run_portable.c)
target_sources(vsprite_objects PRIVATE matrix.c run.c ${kernels})

# The portable loops count on the vectoriser, which GCC holds back below -O3.
if(CMAKE_C_COMPILER_ID STREQUAL GNU)
  set_property(SOURCE ${kernels} TARGET_DIRECTORY vsprite_objects APPEND
               PROPERTY COMPILE_OPTIONS $<$<CONFIG:RelWithDebInfo>:-O3>)
endif()

# GCC for 64-bit Windows spills 32-byte vectors with aligned moves to a stack that it aligns to 16 bytes.
if(CMAKE_C_COMPILER_ID STREQUAL GNU AND (WIN32 OR CYGWIN))
  include(CheckCCompilerFlag)
  set(unaligned_moves -Wa,-muse-unaligned-vector-move)
  check_c_compiler_flag(${unaligned_moves} VSPRITE_HAS_UNALIGNED_MOVES)
  set_property(SOURCE run_avx2.c TARGET_DIRECTORY vsprite_objects APPEND PROPERTY COMPILE_OPTIONS
               $<IF:$<BOOL:${VSPRITE_HAS_UNALIGNED_MOVES}>,${unaligned_moves},-DVSP_NO_AVX2>)
endif()
