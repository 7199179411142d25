add_executable(vsprite-play comparison.cpp controls.cpp encoder.cpp keys.cpp main.cpp marks.cpp options.cpp overlay.cpp
               pane.cpp placing.cpp session.cpp slots.cpp speaker.cpp stage.cpp subtitles.cpp texture.cpp timeline.cpp)
target_link_libraries(vsprite-play PRIVATE vsprite_sample_common)
if(TARGET vsprite_audio_static)
  target_link_libraries(vsprite-play PRIVATE vsprite_audio_static)
  set_source_files_properties(speaker.cpp PROPERTIES COMPILE_DEFINITIONS PLAYS_SOUND)
endif()
install(TARGETS vsprite-play RUNTIME)
