vsprite_add_library(vsprite vsprite)
foreach(module base container codec color timeline clip frames decode player engine)
  add_subdirectory(${module})
endforeach()
target_compile_definitions(vsprite_objects PRIVATE $<$<OR:$<CONFIG:Debug>,$<BOOL:${VSPRITE_SANITIZE}>>:VSP_ASSERTIONS>)

foreach(kind objects ${VSPRITE_LIBRARY_KINDS})
  target_link_libraries(vsprite_${kind} PRIVATE vsprite_dep::vpx vsprite_dep::webm
                        $<$<NOT:$<PLATFORM_ID:Emscripten>>:Threads::Threads>)
endforeach()
if(EMSCRIPTEN)
  # libvpx needs more than the 64 kB that Emscripten now gives; this is what it used to give.
  target_link_options(vsprite_static INTERFACE -sTOTAL_STACK=5MB)
endif()
if(VSPRITE_CXX_RUNTIME)
  target_link_libraries(vsprite_static PRIVATE ${VSPRITE_CXX_RUNTIME})
endif()
