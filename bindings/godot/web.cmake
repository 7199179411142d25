# A web export has threads or has none, and loads a module of the same kind. One set of objects serves both.
function(link_for_web name)
  add_executable(${name} $<TARGET_OBJECTS:vsprite-godot>)
  set_target_properties(${name} PROPERTIES SUFFIX .wasm LINKER_LANGUAGE CXX)
  target_link_libraries(${name} PRIVATE vsprite::audio_static vsprite::vsprite_static)
  target_link_options(${name} PRIVATE -sSIDE_MODULE=2 -sEXPORTED_FUNCTIONS=_vsprite_godot_init -Wno-experimental ${ARGN})

  add_executable(${name}-check EXCLUDE_FROM_ALL tests/load_check_web.c)
  set_target_properties(${name}-check PROPERTIES LINKER_LANGUAGE CXX)
  target_compile_options(${name}-check PRIVATE ${ARGN})
  target_link_options(${name}-check PRIVATE -O0 -sMAIN_MODULE=2 -sEXIT_RUNTIME -Wno-experimental ${ARGN})
  target_link_libraries(${name}-check PRIVATE $<TARGET_FILE:${name}>)
  add_dependencies(${name}-check ${name})
  add_custom_command(TARGET ${name}-check POST_BUILD COMMAND ${name}-check COMMENT "Loading ${name}.wasm")
endfunction()

link_for_web(vsprite-godot-nothreads)
link_for_web(vsprite-godot-threads -pthread)
