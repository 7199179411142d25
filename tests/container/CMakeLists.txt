add_library(container_test_rig STATIC rig.c twin.c)
target_include_directories(container_test_rig PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(container_test_rig PUBLIC vsprite_test_support PRIVATE vsprite_static vsprite_dep::cmocka)

foreach(suite alpha color crop damage light limits long_clips metadata pictures refusals shapes slots sound structure
        subtitles timing upright versions)
  vsprite_add_test(${suite} LIBRARIES container_test_rig)
endforeach()
