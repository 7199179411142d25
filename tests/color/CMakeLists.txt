add_library(color_test_frames STATIC frames.c)
target_include_directories(color_test_frames PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(color_test_frames PRIVATE vsprite_static vsprite_dep::cmocka)

foreach(suite alpha composite matrix)
  vsprite_add_test(${suite} LIBRARIES color_test_frames)
endforeach()
