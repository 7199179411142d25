add_library(engine_test_stage STATIC stage.c)
target_include_directories(engine_test_stage PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(engine_test_stage PUBLIC vsprite_test_support vsprite_static vsprite_dep::cmocka)

foreach(suite budget cache callers clocks determinism effects events fades groups lifetime out_of_memory overload
        playback reload reverse saving scheduling stress)
  vsprite_add_test(${suite} LIBRARIES engine_test_stage)
endforeach()
target_compile_definitions(test_engine_saving PRIVATE "TEST_DATA=\"${PROJECT_SOURCE_DIR}/tests/data\"")
