if(NOT TARGET vsprite-cli)
  return()
endif()
if(NOT VSPRITE_PYTHON)
  vsprite_missing("numpy and Pillow for its tests" "python3-numpy python3-pil" VSPRITE_TESTS)
  return()
endif()

add_executable(vsprite-without-gl ${PROJECT_SOURCE_DIR}/tools/vsprite/gl_backend_absent.c)
target_link_libraries(vsprite-without-gl PRIVATE vsprite_cli_common)
set_target_properties(vsprite-without-gl PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

string(LENGTH "${VSPRITE_SANITIZE}" sanitized)
add_test(NAME cli.vsprite
         COMMAND ${VSPRITE_PYTHON} -B -m unittest discover -s ${CMAKE_CURRENT_SOURCE_DIR} -p "test_*.py")
set_tests_properties(cli.vsprite PROPERTIES LABELS cli TIMEOUT 600 ENVIRONMENT
  "VSPRITE_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY};VSPRITE_GL=$<BOOL:${VSPRITE_GL}>;VSPRITE_SANITIZED=$<BOOL:${sanitized}>")
set_property(TEST cli.vsprite APPEND PROPERTY ENVIRONMENT VSPRITE_WITHOUT_GL=$<TARGET_FILE:vsprite-without-gl>)
