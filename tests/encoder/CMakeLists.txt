if(NOT VSPRITE_PYTHON)
  message(FATAL_ERROR "The encoder's tests need numpy and Pillow: install python3-numpy and python3-pil, "
                      "or configure with -DVSPRITE_TESTS=OFF")
endif()

set(suites pictures listing settings animations formats videos atlases framing clips behaviour sound)
if(TARGET vsprite-cli)
  list(APPEND suites library light shapes batch edit colors goals index)
endif()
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
