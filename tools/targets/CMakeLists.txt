# The libraries that Debian does not ship for a target. tools/dev builds each PART of them once,
# from the source packages in SOURCES.
cmake_minimum_required(VERSION 3.21)
project(vsprite_dependencies LANGUAGES C CXX)

include(../../cmake/Compiler.cmake)
include(../../cmake/source/Source.cmake)

# provide(NAME HEADERS FOLDER): installs vsprite_NAME as libNAME, and the headers that match HEADERS in
# include/FOLDER.
function(provide name headers folder)
  set_target_properties(vsprite_${name} PROPERTIES OUTPUT_NAME ${name} EXCLUDE_FROM_ALL OFF)
  install(TARGETS vsprite_${name} ARCHIVE DESTINATION lib)
  file(GLOB headers ${headers})
  install(FILES ${headers} DESTINATION include/${folder})
endfunction()

include(${PART}.cmake)
