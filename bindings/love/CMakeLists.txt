# The one library that the Lua module loads: the core and sound. tools/targets/love.sh builds it.
if(NOT PROJECT_IS_TOP_LEVEL OR NOT TARGET vsprite_audio_objects OR NOT CMAKE_SYSTEM_NAME MATCHES "^(Linux|Windows|Darwin)$")
  return()
endif()
set(kind MODULE)
if(APPLE)
  set(kind SHARED) # A module would be a bundle, and not a dylib.
endif()
add_library(vsprite-love ${kind} EXCLUDE_FROM_ALL $<TARGET_OBJECTS:vsprite_objects> $<TARGET_OBJECTS:vsprite_audio_objects>)
target_link_libraries(vsprite-love PRIVATE vsprite_dep::vpx vsprite_dep::webm vsprite_dep::opus vsprite_dep::vorbis
                      ${VSPRITE_THREADS})
set_target_properties(vsprite-love PROPERTIES PREFIX "" LINKER_LANGUAGE CXX)
vsprite_export(vsprite-love vsprite frame render audio)
if(NOT APPLE)
  target_link_options(vsprite-love PRIVATE -s -static-libstdc++ -static-libgcc)
endif()
