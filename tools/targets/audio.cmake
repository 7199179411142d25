# What vsprite::audio needs.
vsprite_build_opus(${SOURCES}/opus)
vsprite_build_ogg(${SOURCES}/libogg)
add_library(vsprite_dep::ogg ALIAS vsprite_ogg)
target_include_directories(vsprite_ogg INTERFACE ${SOURCES}/libogg/include)
vsprite_build_vorbis(${SOURCES}/libvorbis)

provide(opus ${SOURCES}/opus/include/*.h opus)
provide(ogg "${SOURCES}/libogg/include/ogg/*.h;${PROJECT_BINARY_DIR}/libogg/ogg/config_types.h" ogg)
provide(vorbis ${SOURCES}/libvorbis/include/vorbis/*.h vorbis)
install(FILES ${SOURCES}/opus/COPYING DESTINATION share/libopus)
install(FILES ${SOURCES}/libogg/COPYING DESTINATION share/libogg)
install(FILES ${SOURCES}/libvorbis/COPYING DESTINATION share/libvorbis)
