# Builds the libraries that vsprite needs from source, for a system that does not have them.
include(${CMAKE_CURRENT_LIST_DIR}/Vpx.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/Xiph.cmake)

set(VSPRITE_vpx_RELEASE https://github.com/webmproject/libvpx/archive/refs/tags/v1.17.0.tar.gz
    1020f184046187baa2985dbde38e0691f49c44088bca7a1842b0236c6081dc0a)
set(VSPRITE_webm_RELEASE https://github.com/webmproject/libwebm/archive/refs/tags/libwebm-1.0.0.32.tar.gz
    7fd5e085bda9f8031cf2ad2a1e52d9b7b29cba9c0b96ad2ce794ce89e4249eb8)

# A static library of other people's code: its warnings are not ours, and it is optimised even in a debug build.
function(vsprite_add_foreign_library target)
  add_library(${target} STATIC EXCLUDE_FROM_ALL ${ARGN})
  string(REPLACE _ - file_name ${target})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${file_name} EXPORT_COMPILE_COMMANDS OFF
    POSITION_INDEPENDENT_CODE ${VSPRITE_PIC} C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden)
  target_compile_options(${target} PRIVATE -w)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Debug,>:-O2>)
  endif()
endfunction()

# Adds vsprite_webm: the parser, which is all that vsprite uses. It compiles far sooner as one unit.
function(vsprite_build_webm source)
  file(GLOB files ${source}/webm_parser/src/*.cc)
  vsprite_add_foreign_library(vsprite_webm ${files})
  target_include_directories(vsprite_webm PRIVATE ${source}/webm_parser ${source}/webm_parser/include)
  set_target_properties(vsprite_webm PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# vsprite_download(NAME FOLDER PROBLEM): sets FOLDER to the pinned release, or else PROBLEM to what went wrong.
function(vsprite_download name folder_variable problem_variable)
  list(GET VSPRITE_${name}_RELEASE 0 url)
  list(GET VSPRITE_${name}_RELEASE 1 wanted_hash)
  string(SUBSTRING ${wanted_hash} 0 12 short_hash)
  set(folder ${PROJECT_BINARY_DIR}/downloads/${name}-${short_hash})
  if(NOT EXISTS ${folder})
    message(STATUS "Downloading ${url}")
    file(DOWNLOAD ${url} ${folder}.tar.gz TLS_VERIFY ON INACTIVITY_TIMEOUT 30 STATUS status)
    list(POP_FRONT status failed)
    if(failed)
      set(${problem_variable} "${url} could not be downloaded: ${status}." PARENT_SCOPE)
      return()
    endif()
    file(SHA256 ${folder}.tar.gz hash)
    if(NOT hash STREQUAL wanted_hash)
      set(${problem_variable} "${url} has the SHA-256 ${hash}, not ${wanted_hash}." PARENT_SCOPE)
      return()
    endif()
    file(REMOVE_RECURSE ${folder}.partial)
    file(ARCHIVE_EXTRACT INPUT ${folder}.tar.gz DESTINATION ${folder}.partial)
    file(GLOB top ${folder}.partial/*)
    file(RENAME ${top} ${folder})
    file(REMOVE_RECURSE ${folder}.partial ${folder}.tar.gz)
  endif()
  set(${folder_variable} ${folder} PARENT_SCOPE)
endfunction()
