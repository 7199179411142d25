# What the encoder and the tests need besides.
vsprite_build_vpx(${SOURCES}/libvpx)
set_target_properties(vsprite_vpx_encoders PROPERTIES OPTIMIZE_DEPENDENCIES ON) # The decoders are video.cmake's.
provide(vpx_encoders ${SOURCES}/libvpx/vpx/*.h vpx)
target_compile_options(vsprite_vpx_encoders PRIVATE $<IF:$<BOOL:${EMSCRIPTEN}>,-O1,-O2>) # They compile sooner.

# cmocka's own CMake builds no static library alone, and asks the web for signals that it lacks.
vsprite_add_foreign_library(vsprite_cmocka ${SOURCES}/cmocka/src/cmocka.c)
target_include_directories(vsprite_cmocka PRIVATE ${SOURCES}/cmocka/include)
target_compile_definitions(vsprite_cmocka PRIVATE HAVE_INTTYPES_H HAVE_STRINGS_H HAVE_SIGNAL_H HAVE_MALLOC_H
                           $<$<BOOL:${EMSCRIPTEN}>:_UINTPTR_T>)
provide(cmocka ${SOURCES}/cmocka/include/*.h .)
