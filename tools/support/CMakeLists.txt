if(NOT VSPRITE_GL)
  return()
endif()
include(${PROJECT_SOURCE_DIR}/cmake/Glad.cmake)

# An ordinary glad, as a game would have its own: <glad/gl.h>, with gladLoadGL and gladLoadGLES2.
set(glad ${CMAKE_CURRENT_BINARY_DIR}/glad)
vsprite_generate_glad(${glad} gl:compatibility=3.3,gles2=3.0)
add_library(vsprite_program_glad STATIC EXCLUDE_FROM_ALL ${glad}/src/gl.c)
target_include_directories(vsprite_program_glad SYSTEM PUBLIC ${glad}/include)

if(VSPRITE_TOOLS OR VSPRITE_TESTS OR VSPRITE_BENCH STREQUAL ON)
  vsprite_find_library(EGL EGL/egl.h EGL libegl-dev VSPRITE_GL)
else()
  vsprite_find_library(EGL EGL/egl.h EGL libegl-dev OPTIONAL)
endif()
if(TARGET vsprite_dep::EGL)
  add_library(vsprite_headless_gl STATIC EXCLUDE_FROM_ALL headless_gl.c)
  target_include_directories(vsprite_headless_gl PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(vsprite_headless_gl PUBLIC vsprite_program_glad $<TARGET_NAME_IF_EXISTS:vsprite_gl_static>
                        PRIVATE vsprite_dep::EGL)
endif()
