# One page, linked without threads and with them, in web/ of the build folder.
if(NOT VSPRITE_GL)
  return()
endif()

set(page ${PROJECT_BINARY_DIR}/web)
foreach(file index.html start.js)
  configure_file(${file} ${page}/${file} COPYONLY)
endforeach()
foreach(target vsprite-web vsprite-web-threads)
  add_executable(${target} main.c)
  target_link_libraries(${target} PRIVATE vsprite::gl vsprite::vsprite)
  target_link_options(${target} PRIVATE -sMAX_WEBGL_VERSION=2
    $<$<VERSION_GREATER_EQUAL:${EMSCRIPTEN_VERSION},3.1.51>:-sGL_ENABLE_GET_PROC_ADDRESS>)
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${page})
endforeach()
# A browser starts a thread only when the page's own is idle, so a game that waits for a frame needs them ready.
target_link_options(vsprite-web-threads PRIVATE -pthread -Wno-pthreads-mem-growth
                    "-sPTHREAD_POOL_SIZE=Math.min(8,Math.max(2,navigator.hardwareConcurrency-1))")

if(VSPRITE_SAMPLE_CLIPS)
  add_custom_target(vsprite-web-clip ALL VERBATIM
    COMMAND ${CMAKE_COMMAND} -E copy_if_different ${VSPRITE_SAMPLE_CLIPS}/creature.webm ${page})
endif()
