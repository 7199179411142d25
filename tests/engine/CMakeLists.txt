add_library(engine_test_stage STATIC stage.c)
target_include_directories(engine_test_stage PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(engine_test_stage PUBLIC vsprite_test_support vsprite_static vsprite_dep::cmocka)

foreach(suite budget cache callers clocks determinism effects events fades groups lifetime looks out_of_memory
        overload ownership playback pressure reload reverse rollback saving scheduling streaming stress subtitles)
  vsprite_add_test(${suite} LIBRARIES engine_test_stage)
endforeach()
if(MSVC)
  target_compile_options(test_engine_stress PRIVATE /experimental:c11atomics)
endif()

vsprite_add_test(background LIBRARIES engine_test_stage)
if(CMAKE_SYSTEM_NAME MATCHES "^(Linux|Android)$")
  target_compile_definitions(test_engine_background PRIVATE _GNU_SOURCE)
  target_link_options(test_engine_background PRIVATE LINKER:--wrap=pthread_cond_wait,--wrap=pthread_setschedparam)
endif()

if(VSPRITE_AUDIO)
  foreach(suite background stress)
    target_link_libraries(test_engine_${suite} PRIVATE audio_test_recording vsprite_audio_static)
    target_compile_definitions(test_engine_${suite} PRIVATE HAS_SOUND)
  endforeach()
endif()

if(TARGET vsprite_shared)
  add_library(test_engine_plug_in MODULE plug_in.c)
  target_link_libraries(test_engine_plug_in PRIVATE vsprite_static)
  vsprite_add_test(unloading LIBRARIES engine_test_stage ${CMAKE_DL_LIBS})
  add_dependencies(test_engine_unloading test_engine_plug_in vsprite_shared)
  target_compile_definitions(test_engine_unloading PRIVATE
    "PLUG_IN=\"${VSPRITE_DEVICE_ROOT}$<TARGET_FILE:test_engine_plug_in>\""
    "SHARED_LIBRARY=\"${VSPRITE_DEVICE_ROOT}$<TARGET_FILE:vsprite_shared>\"")
endif()
