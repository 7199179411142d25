if(NOT VSPRITE_SAMPLES)
  return()
endif()
if(NOT VSPRITE_PYTHON)
  vsprite_missing("numpy and Pillow" "python3-numpy python3-pil" VSPRITE_TESTS)
endif()

function(add_sample_test name label)
  add_test(NAME samples.${name} COMMAND ${VSPRITE_PYTHON} -B -m unittest -v test_${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(samples.${name} PROPERTIES LABELS ${label} TIMEOUT 900 ENVIRONMENT
    "VSPRITE_BUILD=${PROJECT_BINARY_DIR};VSPRITE_CMAKE=${CMAKE_COMMAND};CMAKE_GENERATOR=${CMAKE_GENERATOR}")
endfunction()

add_sample_test(add_clip build)
add_sample_test(art build)

find_program(VSPRITE_XVFB Xvfb)
find_program(VSPRITE_XDOTOOL xdotool)
if(NOT VSPRITE_XVFB OR NOT VSPRITE_XDOTOOL)
  message(STATUS "The window tests will fail until Xvfb and xdotool are there: sudo apt-get install xvfb xdotool")
endif()
add_sample_test(sdl_renderer window)
if(VSPRITE_GL)
  vsprite_find_library(X11 X11/Xlib.h X11 libx11-dev VSPRITE_TESTS)
  add_executable(drop_file drop_file.c)
  target_link_libraries(drop_file PRIVATE vsprite_dep::X11)
  set_target_properties(drop_file PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

  add_sample_test(player_screenshot window)
  add_sample_test(player_window window)
  add_sample_test(gl_samples window)
endif()
