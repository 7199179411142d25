# A plain C game with its own glad, and with SOUND a second that is heard. tests/package/run copies them out of the
# checkout, and adds glad/, frames/, talkie.c and tone.wav.
cmake_minimum_required(VERSION 3.21)
project(game C)

if(VSPRITE_URL)
  include(FetchContent)
  FetchContent_Declare(vsprite GIT_REPOSITORY ${VSPRITE_URL} GIT_TAG main)
  FetchContent_MakeAvailable(vsprite)
else()
  find_package(vsprite 1.0 REQUIRED COMPONENTS gl)
  if(SOUND)
    find_package(vsprite REQUIRED COMPONENTS audio)
  endif()
endif()

add_executable(game game.c glad/src/gl.c)
target_include_directories(game PRIVATE glad/include)
target_link_libraries(game PRIVATE vsprite::gl vsprite::vsprite EGL)
vsprite_add_clip(square SOURCE frames OUTPUT square.webm TARGET game OPTIONS --lossless)

if(SOUND)
  add_executable(talkie talkie.c)
  target_link_libraries(talkie PRIVATE vsprite::audio)
  vsprite_add_clip(sound SOURCE frames OUTPUT sound.webm TARGET talkie OPTIONS --fps 8 --audio en=tone.wav)
endif()
