# Writes shaders.h, which has the addon's shaders as text. They are made from those of the library.
set(library_shaders ${CMAKE_CURRENT_LIST_DIR}/../../../shaders)
file(GLOB inputs ${library_shaders}/* ${CMAKE_CURRENT_LIST_DIR}/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${inputs})

set(shader_texts "#pragma once\n")
function(add_shader name source)
  list(TRANSFORM ARGN PREPEND -D OUTPUT_VARIABLE definitions)
  execute_process(COMMAND ${CMAKE_C_COMPILER} -E -P -undef -w -x c -I ${library_shaders} ${definitions}
    ${CMAKE_CURRENT_LIST_DIR}/${source}.gdshader OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
  set(shader_texts "${shader_texts}constexpr const char *${name}_shader = R\"shader(${text})shader\";\n" PARENT_SCOPE)
endfunction()

foreach(pipeline sprite pairs merge recolor masks slot)
  string(TOUPPER PIPELINE_${pipeline} number)
  add_shader(${pipeline} draw PIPELINE=${number} STRAIGHTENS=0)
  if(pipeline MATCHES "sprite|merge|masks")
    add_shader(straight_${pipeline} draw PIPELINE=${number} STRAIGHTENS=1)
  endif()
endforeach()
add_shader(premultiplied premultiplied)
file(CONFIGURE OUTPUT shaders.h @ONLY CONTENT "@shader_texts@")
