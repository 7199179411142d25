if(NOT TARGET vsprite-cli)
  return()
endif()
if(NOT VSPRITE_PYTHON)
  vsprite_missing("numpy and Pillow for its tests" "python3-numpy python3-pil" VSPRITE_TESTS)
  return()
endif()

string(LENGTH "${VSPRITE_SANITIZE}" sanitized)
add_test(NAME cli.vsprite
         COMMAND ${VSPRITE_PYTHON} -B -m unittest discover -s ${CMAKE_CURRENT_SOURCE_DIR} -p "test_*.py")
set_tests_properties(cli.vsprite PROPERTIES LABELS cli TIMEOUT 600 ENVIRONMENT
  "VSPRITE_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY};VSPRITE_GL=$<BOOL:${VSPRITE_GL}>;VSPRITE_SANITIZED=$<BOOL:${sanitized}>")
