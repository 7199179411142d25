# A silent game and one with sound, which know only an unpacked package.
cmake_minimum_required(VERSION 3.21)
project(game C)

find_package(vsprite 1.0 REQUIRED COMPONENTS gl OPTIONAL_COMPONENTS audio)
add_executable(game game.c)
target_link_libraries(game PRIVATE vsprite::gl vsprite::vsprite)
if(vsprite_audio_FOUND)
  add_executable(talkie talkie.c)
  target_link_libraries(talkie PRIVATE vsprite::audio)
  configure_file(../../data/version1.2.webm sound.webm COPYONLY)
endif()
