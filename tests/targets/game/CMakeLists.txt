# A game that knows only an unpacked package.
cmake_minimum_required(VERSION 3.21)
project(game C)

find_package(vsprite 1.0 REQUIRED COMPONENTS gl)
add_executable(game game.c)
target_link_libraries(game PRIVATE vsprite::gl vsprite::vsprite)
