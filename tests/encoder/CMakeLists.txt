if(NOT TARGET vsprite-cli)
  message(STATUS "The encoder's tests are left out: they play their clips with the program vsprite")
  return()
endif()

if(NOT VSPRITE_PYTHON)
  message(FATAL_ERROR "The encoder's tests need numpy and Pillow: install python3-numpy and python3-pil, "
                      "or configure with -DVSPRITE_TESTS=OFF")
endif()

file(GLOB suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py)
list(TRANSFORM suites REPLACE "^test_(.*)\\.py$" "\\1")
set(backends cpu)
if(VSPRITE_GL)
  set(backends cpu,gl)
endif()

foreach(suite ${suites})
  add_test(NAME encoder.${suite}
           COMMAND ${VSPRITE_PYTHON} -B -m unittest discover -s ${CMAKE_CURRENT_SOURCE_DIR} -p test_${suite}.py)
  set_tests_properties(encoder.${suite} PROPERTIES LABELS encoder TIMEOUT 600
    ENVIRONMENT "VSPRITE_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY};VSPRITE_BACKENDS=${backends}")
endforeach()
