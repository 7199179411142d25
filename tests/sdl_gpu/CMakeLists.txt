# This one needs no SDL, so that every run notices a change in shaders/.
if(VSPRITE_PYTHON AND NOT CMAKE_CROSSCOMPILING)
  add_test(NAME sdl_gpu.shaders COMMAND ${VSPRITE_PYTHON} -B ${PROJECT_SOURCE_DIR}/src/sdl_gpu/make_shaders.py --check)
  set_tests_properties(sdl_gpu.shaders PROPERTIES LABELS sdl_gpu)
endif()
if(NOT VSPRITE_SDL_GPU)
  return()
endif()

add_library(vsprite_sdl_gpu_test_support STATIC stage.c)
target_link_libraries(vsprite_sdl_gpu_test_support
  PUBLIC vsprite_headless_sdl_gpu vsprite_test_support vsprite_dep::cmocka)

# SDL turns Vulkan's validation layers on where they are installed, and they print what they find. Drivers keep memory
# to the end, so the suites count their own.
foreach(suite pictures batch lifetime)
  vsprite_add_test(${suite} LABEL sdl_gpu LIBRARIES vsprite_sdl_gpu_test_support)
  set_tests_properties(sdl_gpu.${suite} PROPERTIES FAIL_REGULAR_EXPRESSION "Validation Error"
                       ENVIRONMENT "SDL_ASSERT=abort;ASAN_OPTIONS=detect_leaks=0;GALLIVM_PERF=nopt;LP_NUM_THREADS=0")
endforeach()

if(TARGET vsprite-sdl-gpu AND VSPRITE_TOOLS AND VSPRITE_INSTALL AND NOT CMAKE_CROSSCOMPILING)
  add_custom_target(vsprite_sdl_gpu_programs ALL)
  add_dependencies(vsprite_sdl_gpu_programs vsprite-sdl-gpu vsprite-installed)
  set(environment VSPRITE_BUILD=${PROJECT_BINARY_DIR} VSPRITE_CMAKE=${CMAKE_COMMAND} CC=${CMAKE_C_COMPILER}
      SDL3_DIR=${SDL3_DIR} PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/samples)
  foreach(suite programs package)
    add_test(NAME sdl_gpu.${suite} COMMAND ${VSPRITE_PYTHON} -B -m unittest -v test_${suite}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(sdl_gpu.${suite} PROPERTIES LABELS sdl_gpu TIMEOUT ${VSPRITE_TEST_SECONDS}
                         ENVIRONMENT "${environment}")
  endforeach()
endif()
