# What every program and test that is defined after this needs on its platform. The libraries need none of it.
if(WIN32)
  # The manifest makes the arguments, and the file names that the C library takes, UTF-8.
  set(manifest ${CMAKE_CURRENT_LIST_DIR}/program.manifest)
  if(NOT MSVC)
    file(CONFIGURE OUTPUT manifest.rc CONTENT "1 24 \"${manifest}\"\n")
    set(manifest ${CMAKE_CURRENT_BINARY_DIR}/manifest.rc)
  endif()
  add_library(vsprite_manifest INTERFACE)
  target_sources(vsprite_manifest INTERFACE $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:${manifest}>)
  link_libraries(vsprite_manifest)
elseif(EMSCRIPTEN)
  add_link_options(-sALLOW_MEMORY_GROWTH)
endif()
