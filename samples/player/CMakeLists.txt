add_executable(vsprite-play comparison.cpp controls.cpp encoder.cpp keys.cpp main.cpp marks.cpp options.cpp overlay.cpp
               pane.cpp placing.cpp session.cpp stage.cpp texture.cpp timeline.cpp)
target_link_libraries(vsprite-play PRIVATE vsprite_sample_common)
install(TARGETS vsprite-play RUNTIME)
