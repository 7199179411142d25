if(NOT VSPRITE_GL)
  return()
endif()
include(${PROJECT_SOURCE_DIR}/cmake/Glad.cmake)

set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
vsprite_generate_glad(${generated}/glad gl:compatibility=3.3,gles2=3.0 --mx)
set_source_files_properties(${generated}/glad/src/gl.c PROPERTIES HEADER_FILE_ONLY ON) # glad.c includes it.

set(shaders prelude.glsl merge.glsl sprite.vert sprite.frag)
list(TRANSFORM shaders PREPEND ${PROJECT_SOURCE_DIR}/shaders/)
add_custom_command(
  OUTPUT ${generated}/shaders.h
  COMMAND ${CMAKE_COMMAND} "-DSOURCES=${shaders}" -DOUTPUT=${generated}/shaders.h
          -P ${PROJECT_SOURCE_DIR}/cmake/EmbedShaders.cmake
  DEPENDS ${shaders} ${PROJECT_SOURCE_DIR}/cmake/EmbedShaders.cmake
  COMMENT "Embedding the shaders"
  VERBATIM)

vsprite_add_library(vsprite_gl gl)
vsprite_borrow_helpers(vsprite_gl_objects gl)
target_sources(vsprite_gl_objects PRIVATE device.c effects.c executor.c glad.c programs.c renderer.c state.c texture.c
  ${generated}/shaders.h ${generated}/glad/include/glad/gl.h ${generated}/glad/src/gl.c)
target_include_directories(vsprite_gl_objects SYSTEM PRIVATE ${generated} ${generated}/glad/include)
foreach(kind IN LISTS VSPRITE_LIBRARY_KINDS)
  target_link_libraries(vsprite_gl_${kind} PUBLIC vsprite_${kind})
endforeach()
