# Finds what the build needs, and names the Debian or Ubuntu package of whatever is missing.

# vsprite_missing(WHAT PACKAGE [OPTION]): OPTION is the switch that builds without it.
function(vsprite_missing what package)
  set(way_out "On Debian or Ubuntu: sudo apt-get install ${package}")
  if(ARGN)
    string(APPEND way_out "\nOr build without it: -D${ARGN}=OFF")
  endif()
  message(SEND_ERROR "vsprite needs ${what}.\n${way_out}")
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
    add_library(vsprite_dep::${name} INTERFACE IMPORTED GLOBAL)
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

set(THREADS_PREFER_PTHREAD_FLAG ON)
find_package(Threads REQUIRED)
vsprite_find_library(vpx vpx/vpx_decoder.h vpx libvpx-dev)
vsprite_find_library(webm webm/webm_parser.h webm libwebm-dev)
# A game in plain C links with the C driver, which leaves out what libwebm needs.
set(VSPRITE_CXX_RUNTIME ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER VSPRITE_CXX_RUNTIME INCLUDE REGEX "^(stdc|c)\\+\\+$")
list(REMOVE_DUPLICATES VSPRITE_CXX_RUNTIME)
vsprite_find_python(VSPRITE_PYTHON numpy PIL)
