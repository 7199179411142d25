add_library(vsprite_test_support STATIC card.c clip.c clip_encode.c clip_mux.c clip_paint.c ebml.c repeat.c)
target_include_directories(vsprite_test_support
  PUBLIC ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(vsprite_test_support PRIVATE vsprite_dep::vpx_encoders)
