# A plain C game with its own glad. tests/package/run copies it out of the checkout, and adds glad/ and frames/.
cmake_minimum_required(VERSION 3.21)
project(game C)

if(VSPRITE_URL)
  include(FetchContent)
  FetchContent_Declare(vsprite GIT_REPOSITORY ${VSPRITE_URL} GIT_TAG main)
  FetchContent_MakeAvailable(vsprite)
else()
  find_package(vsprite 1.0 REQUIRED COMPONENTS gl)
endif()

add_executable(game game.c glad/src/gl.c)
target_include_directories(game PRIVATE glad/include)
target_link_libraries(game PRIVATE vsprite::gl vsprite::vsprite EGL)
vsprite_add_clip(square SOURCE frames OUTPUT square.webm TARGET game OPTIONS --lossless)
