# What the core library needs.
vsprite_build_vpx(${SOURCES}/libvpx)
vsprite_build_webm(${SOURCES}/libwebm)
provide(vpx ${SOURCES}/libvpx/vpx/*.h vpx)
provide(webm ${SOURCES}/libwebm/webm_parser/include/webm/*.h webm)
foreach(name libvpx libwebm)
  file(GLOB notices ${SOURCES}/${name}/LICENSE* ${SOURCES}/${name}/PATENTS*)
  install(FILES ${notices} DESTINATION share/${name})
endforeach()
