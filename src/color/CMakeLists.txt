set(kernels alpha.c composite.c masks.c run_avx2.c run_baseline.c run_portable.c slots.c stretch.c)
target_sources(vsprite_objects PRIVATE matrix.c run.c ${kernels})

# The portable loops count on the vectoriser, which GCC holds back below -O3.
if(CMAKE_C_COMPILER_ID STREQUAL GNU)
  set_property(SOURCE ${kernels} TARGET_DIRECTORY vsprite_objects APPEND
               PROPERTY COMPILE_OPTIONS $<$<CONFIG:RelWithDebInfo>:-O3>)
endif()

set_property(SOURCE run_avx2.c TARGET_DIRECTORY vsprite_objects APPEND
             PROPERTY COMPILE_OPTIONS ${VSPRITE_UNALIGNED_MOVES})
