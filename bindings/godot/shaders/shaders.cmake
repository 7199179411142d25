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

set(replacing BLEND=blend_disabled OUTPUT=color)
add_shader(merge draw PIPELINE=PIPELINE_MERGE STRAIGHTENS=0 ${replacing})
add_shader(straight_merge draw PIPELINE=PIPELINE_MERGE STRAIGHTENS=1 ${replacing})
add_shader(straight_copy draw PIPELINE=PIPELINE_SPRITE STRAIGHTENS=1 ${replacing})
set(copying PIPELINE=PIPELINE_SPRITE STRAIGHTENS=0)
add_shader(copy draw ${copying} ${replacing})
add_shader(linear_copy draw ${copying} BLEND=blend_disabled "OUTPUT=stored_linear(color)")
# No blend of Godot's just adds. One adds colour if alpha is 0, and another adds the square of alpha. That is rounded
# up, so that what is solid in both pictures of a fade stays so.
add_shader(add_color draw ${copying} BLEND=blend_premul_alpha "OUTPUT=vec4(color.rgb, 0.0)")
add_shader(add_alpha draw ${copying} BLEND=blend_add "OUTPUT=vec4(0.0, 0.0, 0.0, ceil(sqrt(color.a) * 255.0) / 255.0)")
add_shader(premultiplied premultiplied)
file(CONFIGURE OUTPUT shaders.h @ONLY CONTENT "@shader_texts@")
