if(NOT VSPRITE_TESTS)
  return()
endif()
vsprite_find_library(cmocka cmocka.h cmocka libcmocka-dev VSPRITE_TESTS)

# vsprite_add_test(NAME [LABEL label] [LIBRARIES library...]): the cmocka suite in NAME.c, named after its
# folder and NAME. It may use the library's private headers.
function(vsprite_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" LABEL LIBRARIES)
  get_filename_component(folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  set(target test_${folder}_${name})
  add_executable(${target} ${name}.c)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${target} PRIVATE ${arg_LIBRARIES} vsprite_static vsprite_dep::cmocka m)
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_test(NAME ${folder}.${name} COMMAND ${target})
  set_tests_properties(${folder}.${name} PROPERTIES LABELS "unit;${arg_LABEL}" TIMEOUT 300)
endfunction()

foreach(folder support base container color timeline engine render gl cli encoder samples docs bench fuzz)
  add_subdirectory(${folder})
endforeach()
