if(NOT TARGET vsprite-bench)
  return()
endif()

add_test(NAME bench.quick COMMAND ${VSPRITE_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/test_bench.py)
set_tests_properties(bench.quick PROPERTIES LABELS "bench;gl" TIMEOUT 600 COST 50
  ENVIRONMENT "VSPRITE_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
