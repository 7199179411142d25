# A web export has threads or has none, and loads a module of the same kind. One set of objects serves both.
function(link_for_web name)
  add_executable(${name} $<TARGET_OBJECTS:vsprite-godot> web_throw.c)
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX)
  target_link_libraries(${name} PRIVATE vsprite::audio_static vsprite::vsprite_static)
  target_link_options(${name} PRIVATE ${ARGN})
endfunction()

# The objects are optimised already. Above -O1 the link runs Binaryen, of which conda-forge has too old a version.
set(module -O1 -sSIDE_MODULE=2 -sEXPORTED_FUNCTIONS=_vsprite_godot_init -Wno-experimental)
link_for_web(vsprite-godot-nothreads ${module})
link_for_web(vsprite-godot-threads ${module} -pthread)
set_target_properties(vsprite-godot-nothreads vsprite-godot-threads PROPERTIES SUFFIX .wasm)

link_for_web(link-check -O0)
target_sources(link-check PRIVATE tests/link_check_web.c)
add_custom_command(TARGET link-check POST_BUILD COMMAND link-check)
