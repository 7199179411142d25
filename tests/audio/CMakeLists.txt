if(NOT VSPRITE_AUDIO)
  return()
endif()

add_library(audio_test_recording STATIC recording.c)
target_include_directories(audio_test_recording PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(audio_test_recording PUBLIC vsprite_test_support vsprite_dep::ogg
                      PRIVATE vsprite_dep::opus vsprite_dep::vorbisenc)

add_library(audio_test_booth STATIC booth.c)
target_link_libraries(audio_test_booth PUBLIC audio_test_recording vsprite_audio_static vsprite_dep::cmocka)

foreach(suite following languages lifetime output pace replays stalls tracks)
  vsprite_add_test(${suite} LIBRARIES audio_test_booth)
endforeach()
