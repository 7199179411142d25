# The package's WebAssembly, in javascript/ of a web build, with the notices of what is linked into it.
if(NOT VSPRITE_AUDIO)
  return()
endif()
set(folder ${PROJECT_BINARY_DIR}/javascript)
add_executable(vsprite-javascript EXCLUDE_FROM_ALL bridge/bridge.cpp bridge/describe.cpp bridge/helpers.cpp
               bridge/news.cpp)
target_link_libraries(vsprite-javascript PRIVATE vsprite::audio vsprite::vsprite)
# With no dynamic execution, a page's content security policy need not allow eval.
target_link_options(vsprite-javascript PRIVATE --bind --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=worker
                    -sALLOW_MEMORY_GROWTH -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0)
set_target_properties(vsprite-javascript PROPERTIES OUTPUT_NAME bridge RUNTIME_OUTPUT_DIRECTORY ${folder})

# The renderer's shaders, less their comments, as the module that src/shaders.d.ts declares.
set(module "// Generated from shaders/.\n")
foreach(name prelude.glsl merge.glsl sprite.vert sprite.frag)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/${name})
  file(READ ${PROJECT_SOURCE_DIR}/shaders/${name} source)
  string(REGEX REPLACE " *//[^\n]*" "" source "${source}")
  string(MAKE_C_IDENTIFIER ${name} name)
  string(TOUPPER ${name} name)
  string(APPEND module "export const ${name} = `${source}`;\n")
endforeach()
file(WRITE ${folder}/shaders.js "${module}")

file(COPY ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${folder}/notices/vsprite)
file(COPY ${PROJECT_SOURCE_DIR}/tools/languages/LICENSE.unicode DESTINATION ${folder}/notices/cldr)
foreach(name vpx webm opus vorbis ogg)
  file(COPY ${VSPRITE_${name}_NOTICES} DESTINATION ${folder}/notices/lib${name})
endforeach()
file(GLOB runtime_notices ${EMSCRIPTEN_ROOT_PATH}/LICENSE ${EMSCRIPTEN_ROOT_PATH}/../doc/emscripten/copyright)
file(COPY ${runtime_notices} DESTINATION ${folder}/notices/emscripten)
