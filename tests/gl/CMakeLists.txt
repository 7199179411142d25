if(NOT TARGET vsprite_headless_gl)
  return()
endif()

add_library(vsprite_gl_test_support STATIC  model.c spy.c stage.c)
target_link_libraries(vsprite_gl_test_support
  PUBLIC vsprite_headless_gl vsprite_gl_static vsprite_test_support vsprite_dep::cmocka)

# Most of these tests' time is llvmpipe compiling shaders, so it keeps them and does not optimise them.
set(environment MESA_SHADER_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/shader-cache GALLIVM_PERF=nopt LP_NUM_THREADS=0)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm)")
  # There its 8-bit filter comes out up to four levels dark, so it filters in floating point.
  list(TRANSFORM environment REPLACE "=nopt$" "=nopt,no_aos_sampling")
endif()

# vsprite_add_gl_test(SUITE CONTEXT...): the suite on a core context, and on each other kind that it could tell
# apart. Each takes a process of its own, as Mesa settles on ES 2 or ES 3 once. bare-gles2 has no extensions
# and no high precision.
function(vsprite_add_gl_test suite)
  vsprite_add_test(${suite} LABEL gl LIBRARIES vsprite_gl_test_support)
  set(tests gl.${suite})
  if(WIN32)
    list(FILTER ARGN EXCLUDE REGEX gles) # Few drivers for Windows offer ES, and Wine does not.
  endif()
  # Wine kills a process that takes a second to go after it has ended, as one with Mesa may on a busy machine.
  # start tells the status that it ended with.
  if(CMAKE_CROSSCOMPILING_EMULATOR STREQUAL wine)
    set_target_properties(test_gl_${suite} PROPERTIES CROSSCOMPILING_EMULATOR "wine;start;/b;/wait;/unix")
  endif()
  foreach(context IN LISTS ARGN)
    add_test(NAME gl.${suite}.${context} COMMAND test_gl_${suite} ${context})
    list(APPEND tests gl.${suite}.${context})
  endforeach()
  set_tests_properties(${tests} PROPERTIES LABELS "unit;gl" TIMEOUT ${VSPRITE_TEST_SECONDS} ENVIRONMENT "${environment}")
endfunction()

vsprite_add_gl_test(pixels compatibility gles3 gles2 bare-gles2)
vsprite_add_gl_test(state compatibility gles3 gles2 bare-gles2)
vsprite_add_gl_test(options gles3 bare-gles2)
vsprite_add_gl_test(batch bare-gles2)
vsprite_add_gl_test(looks compatibility gles3 gles2 bare-gles2)
vsprite_add_gl_test(masks gles2)
vsprite_add_gl_test(scene compatibility gles3 gles2 bare-gles2)
vsprite_add_gl_test(cache gles3 bare-gles2)
vsprite_add_gl_test(compact compatibility gles3 gles2)
vsprite_add_gl_test(lifetime bare-gles2)
