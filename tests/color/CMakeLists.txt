add_library(color_test_frames STATIC frames.c)
target_include_directories(color_test_frames PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(color_test_frames PRIVATE vsprite_static vsprite_dep::cmocka)

foreach(suite alpha composite matrix)
  vsprite_add_test(${suite} LIBRARIES color_test_frames)
endforeach()

set(portable ${PROJECT_SOURCE_DIR}/src/color/run_portable.c)
set_source_files_properties(${portable} PROPERTIES COMPILE_DEFINITIONS
                            "vsp_run_portable=run_scalar;vsp_blend_portable=blend_scalar"
                            COMPILE_OPTIONS "-fno-tree-vectorize;-fno-tree-slp-vectorize")
add_executable(color_speed EXCLUDE_FROM_ALL speed.c ${portable})
target_include_directories(color_speed PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(color_speed PRIVATE color_test_frames vsprite_static vsprite_dep::cmocka ${VSPRITE_MATH})
target_link_options(color_speed PRIVATE ${VSPRITE_NODE_OPTIONS})
