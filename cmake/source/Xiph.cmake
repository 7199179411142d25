# Builds libopus, libvorbis and libogg from their source folders, as plain C. Each has its encoder too, which a game
# that does not call it leaves out when it links.
set(VSPRITE_opus_RELEASE https://github.com/xiph/opus/releases/download/v1.5.2/opus-1.5.2.tar.gz
    65c1d2f78b9f2fb20082c38cbe47c951ad5839345876e46941612ee87f9a7ce1)
set(VSPRITE_vorbis_RELEASE https://github.com/xiph/vorbis/releases/download/v1.3.7/libvorbis-1.3.7.tar.gz
    0e982409a9c3fc82ee06e08205b1355e5c6aa4c36bca58146ef399621b0ce5ab)
set(VSPRITE_ogg_RELEASE https://github.com/xiph/ogg/releases/download/v1.3.5/libogg-1.3.5.tar.gz
    0eb4b4b9420a0f51db142ba3f9c64b333f826532dc0f48c6410ae51f4799b664)

function(vsprite_build_opus source)
  set(files "")
  foreach(part opus celt silk)
    file(READ ${source}/${part}_sources.mk text)
    string(REGEX REPLACE "\\\\\r?\n" " " text "${text}")
    string(REGEX MATCHALL "_SOURCES(_FLOAT)? =[^\n]*" lists "${text}")
    string(REGEX MATCHALL "[A-Za-z0-9_/]+\\.c" names "${lists}")
    list(APPEND files ${names})
  endforeach()
  list(TRANSFORM files PREPEND ${source}/)
  vsprite_add_foreign_library(vsprite_opus ${files})
  target_include_directories(vsprite_opus PRIVATE ${source} ${source}/include ${source}/celt ${source}/silk
                             ${source}/silk/float)
  # An empty OPUS_EXPORT keeps its functions out of the exports of a shared library that holds it.
  target_compile_definitions(vsprite_opus PRIVATE OPUS_BUILD OPUS_EXPORT= ENABLE_HARDENING HAVE_LRINTF
                             $<IF:$<BOOL:${MSVC}>,USE_ALLOCA,VAR_ARRAYS>)
endfunction()

function(vsprite_build_ogg source)
  set(INCLUDE_INTTYPES_H 0)
  set(INCLUDE_SYS_TYPES_H 0)
  set(INCLUDE_STDINT_H 1)
  foreach(bits 16 32 64)
    set(SIZE${bits} int${bits}_t)
    set(USIZE${bits} uint${bits}_t)
  endforeach()
  configure_file(${source}/include/ogg/config_types.h.in ${PROJECT_BINARY_DIR}/libogg/ogg/config_types.h)
  vsprite_add_foreign_library(vsprite_ogg ${source}/src/bitwise.c ${source}/src/framing.c)
  target_include_directories(vsprite_ogg SYSTEM PUBLIC ${PROJECT_BINARY_DIR}/libogg PRIVATE ${source}/include)
endfunction()

# It needs vsprite_dep::ogg.
function(vsprite_build_vorbis source)
  file(GLOB files ${source}/lib/*.c)
  list(FILTER files EXCLUDE REGEX "/(barkmel|psytune|tone|vorbisfile)\\.c$")
  vsprite_add_foreign_library(vsprite_vorbis ${files})
  target_include_directories(vsprite_vorbis PRIVATE ${source}/include ${source}/lib)
  target_link_libraries(vsprite_vorbis PRIVATE vsprite_dep::ogg)
  if(EMSCRIPTEN) # With SIMD, version 3.1.6 vectorises the loops of mdct.c into ones that give noise.
    target_compile_options(vsprite_vorbis PRIVATE -fno-vectorize)
  endif()
endfunction()
