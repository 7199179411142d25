# Installs the libraries with their CMake package and pkg-config files, and describes the .deb.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/vsprite)
set(libraries vsprite_static vsprite_shared)
set(headers include/vsprite/vsprite.h)
set(pkg_config_names vsprite)
if(VSPRITE_GL)
  list(APPEND libraries vsprite_gl_static vsprite_gl_shared)
  list(APPEND headers include/vsprite/gl.h)
  list(APPEND pkg_config_names vsprite-gl)
endif()

install(TARGETS ${libraries} EXPORT vsprite INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES ${headers} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/vsprite)
install(FILES LICENSE README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})

install(EXPORT vsprite NAMESPACE vsprite:: FILE vspriteTargets.cmake DESTINATION ${package_folder})
configure_package_config_file(cmake/vspriteConfig.cmake.in vspriteConfig.cmake
  INSTALL_DESTINATION ${package_folder} PATH_VARS CMAKE_INSTALL_BINDIR)
write_basic_package_version_file(vspriteConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/vspriteConfig.cmake ${PROJECT_BINARY_DIR}/vspriteConfigVersion.cmake
              cmake/VspriteAddClip.cmake DESTINATION ${package_folder})

# The .pc files find the rest from where they lie, so an installed tree can move.
set(pkg_config_folder ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
file(RELATIVE_PATH pkg_config_to_headers ${pkg_config_folder} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
foreach(name ${pkg_config_names})
  configure_file(cmake/${name}.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endforeach()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The vsprite authors")
  set(CPACK_PACKAGE_DESCRIPTION "The libraries and headers, the encoder, the player and the vsprite program.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS
      "libvpx-dev, libwebm-dev, ffmpeg, python3-numpy, python3-pil, python3 (>= 3.11) | python3-tomli")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "g++")
  include(CPack)
endif()
