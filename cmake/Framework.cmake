# For iOS, vsprite.framework: the core, the OpenGL renderer and sound as one library. Being dynamic, it hides its
# codecs from those that a game's engine may have.
if(NOT IOS OR NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()
set(headers vsprite frame render)
add_library(vsprite-framework SHARED EXCLUDE_FROM_ALL $<TARGET_OBJECTS:vsprite_objects>)
target_link_libraries(vsprite-framework PRIVATE vsprite_dep::vpx vsprite_dep::webm)
foreach(name gl audio)
  if(TARGET vsprite_${name}_objects)
    list(APPEND headers ${name})
    target_sources(vsprite-framework PRIVATE $<TARGET_OBJECTS:vsprite_${name}_objects>)
  endif()
endforeach()
if(VSPRITE_AUDIO)
  target_link_libraries(vsprite-framework PRIVATE vsprite_dep::opus vsprite_dep::vorbis)
endif()
vsprite_export(vsprite-framework ${headers})
target_link_options(vsprite-framework PRIVATE LINKER:-dead_strip)

set(platform iPhoneOS)
if(CMAKE_OSX_SYSROOT MATCHES "[Ss]imulator[^/]*$")
  set(platform iPhoneSimulator)
endif()
configure_file(cmake/ios/Info.plist.in Info.plist @ONLY)
set_target_properties(vsprite-framework PROPERTIES OUTPUT_NAME vsprite FRAMEWORK ON LINKER_LANGUAGE CXX
  MACOSX_FRAMEWORK_INFO_PLIST ${PROJECT_BINARY_DIR}/Info.plist INSTALL_NAME_DIR @rpath BUILD_WITH_INSTALL_NAME_DIR ON)

list(TRANSFORM headers REPLACE .+ "${PROJECT_SOURCE_DIR}/include/vsprite/\\0.h")
set(folder $<TARGET_FILE_DIR:vsprite-framework>)
add_custom_command(TARGET vsprite-framework POST_BUILD VERBATIM
  COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}/Headers ${folder}/Modules
  COMMAND ${CMAKE_COMMAND} -E copy ${headers} ${folder}/Headers
  COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_SOURCE_DIR}/cmake/ios/module.modulemap ${folder}/Modules
  COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_SOURCE_DIR}/cmake/ios/PrivacyInfo.xcprivacy ${folder})
set_property(TARGET vsprite-framework PROPERTY LINK_DEPENDS ${headers})
