# Installs the libraries with their CMake package and pkg-config files, and describes the packages.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/vsprite)
set(libraries ${VSPRITE_LIBRARY_KINDS})
list(TRANSFORM libraries PREPEND vsprite_)
set(headers include/vsprite/vsprite.h include/vsprite/frame.h include/vsprite/render.h)
set(pkg_config_names vsprite)
set(notice_folder ${CMAKE_INSTALL_DOCDIR}/notices)
if(VSPRITE_GL)
  list(TRANSFORM VSPRITE_LIBRARY_KINDS PREPEND vsprite_gl_ OUTPUT_VARIABLE gl_libraries)
  list(APPEND libraries ${gl_libraries})
  list(APPEND headers include/vsprite/gl.h)
  list(APPEND pkg_config_names vsprite-gl)
  # glad's notice and Khronos's are at the tops of these.
  set(glad ${PROJECT_BINARY_DIR}/src/gl/generated/glad/include)
  install(FILES ${glad}/glad/gl.h ${glad}/KHR/khrplatform.h DESTINATION ${notice_folder}/glad)
endif()
if(VSPRITE_SDL_GPU)
  list(APPEND libraries vsprite_sdl_gpu_static)
  if(TARGET vsprite_sdl_gpu_shared)
    list(APPEND libraries vsprite_sdl_gpu_shared)
  endif()
  list(APPEND headers include/vsprite/sdl_gpu.h)
  list(APPEND pkg_config_names vsprite-sdl-gpu)
endif()

# _vsprite_install_dependencies(FLAGS NAME...): those that are static go with the libraries, under names that
# clash with nobody's. FLAGS is set to what links them all.
function(_vsprite_install_dependencies variable)
  set(flags "")
  foreach(name ${ARGN})
    if(VSPRITE_${name}_ARCHIVE)
      install(FILES ${VSPRITE_${name}_ARCHIVE} DESTINATION ${CMAKE_INSTALL_LIBDIR}
              RENAME ${CMAKE_STATIC_LIBRARY_PREFIX}vsprite-${name}${CMAKE_STATIC_LIBRARY_SUFFIX})
      install(FILES ${VSPRITE_${name}_NOTICES} DESTINATION ${notice_folder}/lib${name})
      set(name vsprite-${name})
    endif()
    string(APPEND flags "-l${name} ")
  endforeach()
  set(${variable} "${flags}" PARENT_SCOPE)
endfunction()

# Sound is exported apart, so that a game's machine needs the codecs only if it is used.
set(audio_libraries "")
set(debian_codecs "")
if(TARGET vsprite_audio_static)
  list(TRANSFORM VSPRITE_LIBRARY_KINDS PREPEND vsprite_audio_ OUTPUT_VARIABLE audio_libraries)
  list(APPEND headers include/vsprite/audio.h)
  list(APPEND pkg_config_names vsprite-audio)
  set(debian_codecs ", libopus-dev, libvorbis-dev")
  _vsprite_install_dependencies(pkg_config_codecs opus vorbis ogg)
  install(TARGETS ${audio_libraries} EXPORT vsprite-audio INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT vsprite-audio NAMESPACE vsprite:: FILE vspriteAudioTargets.cmake DESTINATION ${package_folder})
endif()

_vsprite_install_dependencies(pkg_config_private vpx webm)
install(FILES tools/languages/LICENSE.unicode DESTINATION ${notice_folder}/cldr)
foreach(name ${VSPRITE_CXX_RUNTIME} m)
  string(APPEND pkg_config_private "-l${name} ")
endforeach()
if(UNIX AND NOT EMSCRIPTEN)
  string(APPEND pkg_config_private -pthread)
endif()

if(WIN32)
  get_property(for_msvc GLOBAL PROPERTY VSPRITE_MSVC_IMPORT_LIBRARIES)
  install(FILES ${for_msvc} DESTINATION ${CMAKE_INSTALL_LIBDIR})
  if(EXISTS "${VSPRITE_TARGET_ROOT}/share/notices")
    install(DIRECTORY ${VSPRITE_TARGET_ROOT}/share/notices/ DESTINATION ${notice_folder})
  endif()
endif()

install(TARGETS ${libraries} EXPORT vsprite INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES ${headers} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/vsprite)
install(CODE "set(MANUAL_SOURCE [==[${PROJECT_SOURCE_DIR}]==])
              set(MANUAL_FOLDER [==[${CMAKE_INSTALL_DOCDIR}]==])"
        SCRIPT cmake/InstallManual.cmake COMPONENT manual)

install(EXPORT vsprite NAMESPACE vsprite:: FILE vspriteTargets.cmake DESTINATION ${package_folder})
configure_package_config_file(cmake/vspriteConfig.cmake.in vspriteConfig.cmake
  INSTALL_DESTINATION ${package_folder} PATH_VARS CMAKE_INSTALL_BINDIR CMAKE_INSTALL_LIBDIR)
# A program that was written for an earlier release compiles against a later one.
write_basic_package_version_file(vspriteConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/vspriteConfig.cmake ${PROJECT_BINARY_DIR}/vspriteConfigVersion.cmake
              cmake/VspriteAddClip.cmake DESTINATION ${package_folder})

# The .pc files find the rest from where they lie, so an installed tree can move.
set(pkg_config_folder ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
file(RELATIVE_PATH pkg_config_to_headers ${pkg_config_folder} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
foreach(name ${pkg_config_names})
  configure_file(cmake/${name}.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endforeach()

# What must be built before installing, for a build that has not made everything.
add_custom_target(vsprite-installed)
foreach(target ${libraries} ${audio_libraries} vsprite-cli vsprite-play vsprite-vpx vsprite-encode)
  if(TARGET ${target})
    add_dependencies(vsprite-installed ${target})
  endif()
endforeach()

if(PROJECT_IS_TOP_LEVEL)
  if(WIN32)
    set(CPACK_GENERATOR ZIP)
  elseif(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT CMAKE_CROSSCOMPILING)
    set(CPACK_GENERATOR DEB)
  else()
    set(CPACK_GENERATOR TGZ)
  endif()
  if(EMSCRIPTEN)
    set(CPACK_SYSTEM_NAME web)
  elseif(NOT WIN32)
    set(CPACK_SYSTEM_NAME ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  endif()

  set(CPACK_SOURCE_GENERATOR TGZ ZIP)
  string(REGEX REPLACE "[][+.*()^$?|]" "\\\\\\0" source_pattern ${PROJECT_SOURCE_DIR})
  set(CPACK_SOURCE_IGNORE_FILES "^${source_pattern}/(\\.git(/|$)|build[^/]*/)" /__pycache__/ /\\.mypy_cache/
      /node_modules/ /bindings/javascript/dist/)
  set(CPACK_VERBATIM_VARIABLES ON)
  file(CONFIGURE OUTPUT AddGenerated.cmake @ONLY CONTENT [[
if(CPACK_INSTALLED_DIRECTORIES AND EXISTS "@PROJECT_BINARY_DIR@/generated") # Only the source package has those.
  file(COPY "@PROJECT_BINARY_DIR@/generated" DESTINATION "${CMAKE_CURRENT_BINARY_DIR}")
endif()
]])
  set(CPACK_INSTALL_SCRIPTS ${PROJECT_BINARY_DIR}/AddGenerated.cmake)

  set(CPACK_PACKAGE_CONTACT "The vsprite authors")
  set(CPACK_PACKAGE_DESCRIPTION "The libraries and headers, the encoder, the player and the vsprite program.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS
      "libvpx-dev, libwebm-dev, ffmpeg, python3-numpy, python3-pil, python3-tomlkit")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "g++, python3-pycountry${debian_codecs}")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS python3-openimageio)
  include(CPack)
endif()
