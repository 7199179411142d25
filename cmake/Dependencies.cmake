# Finds what the build needs, and names the Debian or Ubuntu package of whatever is missing.

# vsprite_missing(WHAT PACKAGE [OPTION]): OPTION is the switch that builds without it.
function(vsprite_missing what package)
  set(way_out "On Debian or Ubuntu: sudo apt-get install ${package}")
  if(ARGN)
    string(APPEND way_out "\nOr build without it: -D${ARGN}=OFF")
  endif()
  message(SEND_ERROR "vsprite needs ${what}.\n${way_out}")
endfunction()

# vsprite_name_dependency(NAME [LIBRARY...]): defines the target vsprite_dep::NAME as these libraries.
function(vsprite_name_dependency name)
  add_library(vsprite_dep::${name} INTERFACE IMPORTED GLOBAL)
  target_link_libraries(vsprite_dep::${name} INTERFACE ${ARGN})
endfunction()

# vsprite_find_library(NAME HEADER LIBRARY PACKAGE [OPTION] [SUFFIXES folder...] [OPTIONAL])
# Defines the target vsprite_dep::NAME. With OPTIONAL, a missing library leaves it undefined.
function(vsprite_find_library name header library package)
  cmake_parse_arguments(PARSE_ARGV 4 arg OPTIONAL "" SUFFIXES)
  if(TARGET vsprite_dep::${name})
    return()
  endif()
  find_path(VSPRITE_${name}_INCLUDE_DIR ${header} PATH_SUFFIXES ${arg_SUFFIXES})
  find_library(VSPRITE_${name}_LIBRARY ${library})
  mark_as_advanced(VSPRITE_${name}_INCLUDE_DIR VSPRITE_${name}_LIBRARY)
  if(VSPRITE_${name}_INCLUDE_DIR AND VSPRITE_${name}_LIBRARY)
    add_library(vsprite_dep::${name} UNKNOWN IMPORTED GLOBAL)
    set_target_properties(vsprite_dep::${name} PROPERTIES
      IMPORTED_LOCATION ${VSPRITE_${name}_LIBRARY}
      INTERFACE_INCLUDE_DIRECTORIES ${VSPRITE_${name}_INCLUDE_DIR})
  elseif(NOT arg_OPTIONAL)
    vsprite_missing(lib${library} ${package} ${arg_UNPARSED_ARGUMENTS})
    # An empty stand-in lets configuring go on, so that one run names every missing package.
    vsprite_name_dependency(${name})
  endif()
endfunction()

# vsprite_find_python(VARIABLE MODULE...): the first Python that has the modules, which the one on the
# PATH may lack.
function(vsprite_find_python variable)
  if(${variable})
    return()
  endif()
  list(JOIN ARGN ", " modules)
  foreach(candidate python3 /usr/bin/python3 python)
    execute_process(COMMAND ${candidate} -c "import sys, ${modules}; print(sys.executable)"
                    RESULT_VARIABLE failed OUTPUT_VARIABLE path OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
    if(NOT failed)
      set(${variable} ${path} CACHE FILEPATH "A Python with ${modules}" FORCE)
      return()
    endif()
  endforeach()
endfunction()

# vsprite_require(NAME HEADER FOLDER SYMBOL PART)
# Defines vsprite_dep::NAME, from the source folder that the user names, or else the system's library, or else the
# pinned release. A source folder has HEADER in FOLDER. A library without SYMBOL lacks PART, and is passed over.
# If the library is static, VSPRITE_NAME_ARCHIVE and VSPRITE_NAME_NOTICES are set, to be installed with vsprite.
function(vsprite_require name header folder symbol part)
  string(TOUPPER VSPRITE_${name}_SOURCE_DIR option)
  set(${option} "" CACHE PATH "A source folder to build lib${name} from")
  set(source "${${option}}")
  set(problem "")
  if(NOT source)
    find_path(VSPRITE_${name}_INCLUDE_DIR ${header})
    find_library(VSPRITE_${name}_LIBRARY ${name})
    set(library ${VSPRITE_${name}_LIBRARY})
    if(VSPRITE_${name}_INCLUDE_DIR AND library)
      file(STRINGS ${library} has_symbol REGEX ${symbol} LIMIT_COUNT 1)
      if(has_symbol)
        vsprite_name_dependency(${name} ${library})
        target_include_directories(vsprite_dep::${name} INTERFACE ${VSPRITE_${name}_INCLUDE_DIR})
        if(library MATCHES "\\.a$" AND NOT library MATCHES "\\.dll\\.a$")
          file(GLOB notices ${VSPRITE_${name}_INCLUDE_DIR}/../share/lib${name}/*)
          set(VSPRITE_${name}_ARCHIVE ${library} PARENT_SCOPE)
          set(VSPRITE_${name}_NOTICES ${notices} PARENT_SCOPE)
        endif()
        return()
      endif()
      set(problem "${library} was built without ${part}.")
      message(WARNING "${problem} vsprite cannot use it.")
      unset(VSPRITE_${name}_LIBRARY CACHE)
    endif()
    if(VSPRITE_DOWNLOAD)
      vsprite_download(${name} source download_problem)
      string(APPEND problem " ${download_problem}")
    endif()
  elseif(NOT EXISTS "${source}/${folder}/${header}")
    set(problem "${source} is no source folder of lib${name}: it has no ${folder}/${header}.")
    set(source "")
  endif()
  if(NOT source)
    string(STRIP "${problem}\nName a folder with its source, to be built with vsprite: -D${option}=FOLDER" advice)
    message(SEND_ERROR "vsprite needs lib${name}. ${advice}\n"
                       "Or, on Debian or Ubuntu: sudo apt-get install lib${name}-dev")
    vsprite_name_dependency(${name})
    return()
  endif()

  cmake_language(CALL vsprite_build_${name} ${source})
  vsprite_name_dependency(${name} vsprite_${name})
  target_include_directories(vsprite_dep::${name} INTERFACE ${source}/${folder})
  file(GLOB notices ${source}/LICENSE* ${source}/PATENTS*)
  set(VSPRITE_${name}_ARCHIVE $<TARGET_FILE:vsprite_${name}> PARENT_SCOPE)
  set(VSPRITE_${name}_NOTICES ${notices} PARENT_SCOPE)
endfunction()

include(${CMAKE_CURRENT_LIST_DIR}/source/Source.cmake)
list(PREPEND CMAKE_FIND_ROOT_PATH ${VSPRITE_TARGET_ROOT}) # Where tools/dev keeps another target's libraries.
# Windows has its own threads, and on the web the game decides on them when it links.
set(VSPRITE_THREADS "")
if(NOT WIN32 AND NOT EMSCRIPTEN)
  set(THREADS_PREFER_PTHREAD_FLAG ON)
  find_package(Threads REQUIRED)
  set(VSPRITE_THREADS Threads::Threads)
endif()
vsprite_require(vpx vpx/vpx_decoder.h . vpx_codec_vp9_dx "the VP9 decoder")
vsprite_require(webm webm/webm_parser.h webm_parser/include WebmParser
                "its parser, which libwebm's CMake leaves out unless it is given -DENABLE_WEBM_PARSER=ON")

# The tests and the encoder link this. A system's libvpx has its encoders inside.
if(TARGET vsprite_vpx_encoders)
  vsprite_name_dependency(vpx_encoders vsprite_vpx_encoders)
elseif(EXISTS ${VSPRITE_TARGET_ROOT}/lib/libvpx_encoders.a)
  add_library(vsprite_dep::vpx_encoders STATIC IMPORTED GLOBAL)
  set_property(TARGET vsprite_dep::vpx_encoders PROPERTY IMPORTED_LOCATION ${VSPRITE_TARGET_ROOT}/lib/libvpx_encoders.a)
else()
  vsprite_name_dependency(vpx_encoders)
endif()
target_link_libraries(vsprite_dep::vpx_encoders INTERFACE vsprite_dep::vpx)

# A game in plain C links with the C driver, which leaves out what libwebm needs.
set(VSPRITE_CXX_RUNTIME ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER VSPRITE_CXX_RUNTIME INCLUDE REGEX "^(stdc|c)\\+\\+$")
list(REMOVE_DUPLICATES VSPRITE_CXX_RUNTIME)
if(ANDROID AND NOT "${ANDROID_STL}${CMAKE_ANDROID_STL_TYPE}" MATCHES shared)
  set(VSPRITE_CXX_RUNTIME c++_static c++abi) # The NDK's plain name is the shared one.
endif()
vsprite_find_python(VSPRITE_PYTHON numpy PIL)
