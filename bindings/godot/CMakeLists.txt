# The GDExtension, with vsprite linked in. It is a project of its own, which tools/targets/godot.sh builds.
cmake_minimum_required(VERSION 3.21)
project(vsprite_godot LANGUAGES C CXX)

set(GODOT_HEADER_DIR "" CACHE PATH "The folder in which `godot --headless --dump-gdextension-interface` was run")
if(NOT EXISTS ${GODOT_HEADER_DIR}/gdextension_interface.h)
  message(FATAL_ERROR "Run `godot --headless --dump-gdextension-interface`, and name its folder: -DGODOT_HEADER_DIR=")
endif()

set(VSPRITE_GL OFF)
set(VSPRITE_AUDIO ON CACHE STRING "")
# The library would name the shared C++ runtime, which overrules -static-libstdc++.
list(REMOVE_ITEM CMAKE_CXX_IMPLICIT_LINK_LIBRARIES stdc++)
add_subdirectory(../.. vsprite EXCLUDE_FROM_ALL)
include(../../cmake/Compiler.cmake)

include(shaders/shaders.cmake)

include(help/help.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
set(kind MODULE)
if(APPLE)
  set(kind SHARED) # A module would be a bundle, and not a dylib.
elseif(EMSCRIPTEN)
  set(kind OBJECT)
endif()
add_library(vsprite-godot ${kind} ${sources})
target_include_directories(vsprite-godot PRIVATE src)
target_include_directories(vsprite-godot SYSTEM PRIVATE ${GODOT_HEADER_DIR} ${PROJECT_BINARY_DIR})
target_link_libraries(vsprite-godot PRIVATE vsprite::audio_static vsprite::vsprite_static)
# It compiles several times sooner as one unit, and is smaller.
set_target_properties(vsprite-godot PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 CXX_VISIBILITY_PRESET hidden)
target_compile_options(vsprite-godot PRIVATE $<$<CONFIG:Release>:-Os>)

if(EMSCRIPTEN)
  include(web.cmake)
  return()
elseif(APPLE)
  target_link_options(vsprite-godot PRIVATE LINKER:-exported_symbol,_vsprite_godot_init,-dead_strip)
  return()
endif()

target_link_options(vsprite-godot PRIVATE $<$<CONFIG:Release>:-s> LINKER:--gc-sections)
if(WIN32)
  set_target_properties(vsprite-godot PROPERTIES PREFIX "")
  add_executable(load-check tests/load_check_win32.c)
else()
  # It takes nothing from the system but the C library, and shows Godot nothing but its entry.
  file(CONFIGURE OUTPUT exports.map CONTENT "{ global: vsprite_godot_init; local: *; };\n")
  target_link_options(vsprite-godot PRIVATE -static-libstdc++ -static-libgcc LINKER:--no-undefined,--as-needed
                      LINKER:--version-script=${PROJECT_BINARY_DIR}/exports.map)
  vsprite_align_pages(vsprite-godot)
endif()
