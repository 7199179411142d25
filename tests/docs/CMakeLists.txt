if(VSPRITE_GL AND VSPRITE_PYTHON)
  add_test(NAME docs.examples COMMAND ${VSPRITE_PYTHON} -B -m unittest test_docs
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(docs.examples PROPERTIES LABELS docs ENVIRONMENT
                       "CC=${CMAKE_C_COMPILER};CXX=${CMAKE_CXX_COMPILER}")
endif()

if(VSPRITE_PYTHON)
  add_test(NAME docs.links COMMAND ${VSPRITE_PYTHON} -B -m unittest test_links
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(docs.links PROPERTIES LABELS docs ENVIRONMENT
    "VSPRITE_CMAKE=${CMAKE_COMMAND};VSPRITE_BUILD=$<$<BOOL:${VSPRITE_INSTALL}>:${PROJECT_BINARY_DIR}>")
endif()
