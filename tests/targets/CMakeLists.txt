# What only another target can show: its programs, its page and its package. tools/dev runs these, and names the
# native build, whose clips they play and whose vsprite program has the right answers.
add_executable(decode_speed EXCLUDE_FROM_ALL decode_speed.c)
target_include_directories(decode_speed PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(decode_speed PRIVATE vsprite_static)
target_link_options(decode_speed PRIVATE ${VSPRITE_NODE_OPTIONS})

if(NOT VSPRITE_NATIVE_BUILD)
  return()
elseif(WIN32)
  set(suites windows_programs windows_package)
elseif(EMSCRIPTEN)
  set(suites web)
endif()
foreach(suite ${suites})
  add_test(NAME targets.${suite} COMMAND ${VSPRITE_PYTHON} -B -m unittest -v test_${suite}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(targets.${suite} PROPERTIES TIMEOUT 1200 COST 100 ENVIRONMENT
    "VSPRITE_BUILD=${PROJECT_BINARY_DIR};VSPRITE_NATIVE_BUILD=${VSPRITE_NATIVE_BUILD};VSPRITE_TOOLCHAIN=${CMAKE_TOOLCHAIN_FILE}")
endforeach()
