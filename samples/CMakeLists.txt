if(NOT VSPRITE_SAMPLES)
  return()
endif()
if(EMSCRIPTEN)
  add_subdirectory(web)
  return()
endif()
if(WIN32)
  # SDL's package knows the system libraries that it needs. The manifest makes the arguments UTF-8 with no SDL2main.
  find_package(SDL2 CONFIG REQUIRED)
  vsprite_name_dependency(SDL2 SDL2::SDL2)
  target_compile_definitions(vsprite_dep::SDL2 INTERFACE SDL_MAIN_HANDLED)
else()
  vsprite_find_library(SDL2 SDL.h SDL2 libsdl2-dev VSPRITE_SAMPLES SUFFIXES SDL2)
endif()

add_subdirectory(clips)

add_executable(vsprite-sdl-renderer sdl_renderer.c)
target_link_libraries(vsprite-sdl-renderer PRIVATE vsprite::vsprite vsprite_dep::SDL2)

if(TARGET vsprite::audio)
  add_executable(vsprite-cutscene cutscene.c)
  target_link_libraries(vsprite-cutscene PRIVATE vsprite::audio vsprite::vsprite vsprite_dep::SDL2)
endif()

if(VSPRITE_SDL_GPU)
  add_executable(vsprite-sdl-gpu sdl_gpu.c)
  target_link_libraries(vsprite-sdl-gpu PRIVATE vsprite::sdl_gpu SDL3::SDL3)
endif()

if(VSPRITE_GL)
  add_executable(vsprite-minimal minimal.c)
  target_link_libraries(vsprite-minimal PRIVATE vsprite::gl vsprite::vsprite vsprite_program_glad vsprite_dep::SDL2)

  add_subdirectory(common)
  add_subdirectory(player)
  add_subdirectory(battle)
endif()
