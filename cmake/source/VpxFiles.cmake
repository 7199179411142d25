# Reads libvpx's own lists of its files and of its vector functions, so that building it needs no shell, Make or
# Perl. `features` holds the names that libvpx's configure would have turned on, such as HAVE_NEON.

# The lines of `text`, with no comments, semicolons or indentation.
function(_vsprite_vpx_lines variable text)
  string(REGEX REPLACE "#[^\n]*|[;\r]" "" text "${text}")
  string(REGEX MATCHALL "[^ \t\n]([^\n]*[^ \t\n])?" lines "${text}")
  set(${variable} "${lines}" PARENT_SCOPE)
endfunction()

# `open` is a 1 or a 0 for each condition around the current line.
macro(_vsprite_vpx_else)
  list(POP_BACK open holds)
  math(EXPR holds "1 - ${holds}")
  list(APPEND open ${holds})
endmacro()

# Appends the sources that one makefile selects to the list `variable`.
function(_vsprite_vpx_read_makefile variable path features)
  file(READ ${path} text)
  foreach(feature IN LISTS features)
    string(REPLACE "$(${feature})" yes text "${text}")
  endforeach()
  string(REPLACE "$(ASM)" .asm text "${text}")
  string(REGEX REPLACE "\\$\\([A-Z0-9_]+\\)" "" text "${text}")
  string(REGEX REPLACE "\\$\\(filter yes, *(yes|)[yes ]*\\)" "\\1" text "${text}")
  _vsprite_vpx_lines(lines "${text}")
  get_filename_component(folder ${path} DIRECTORY)
  set(sources ${${variable}})
  set(open "")
  set(removed "")
  foreach(line IN LISTS lines)
    if(line MATCHES "^if(n?)eq \\(([a-z]*), *([a-z]*)\\)$")
      string(COMPARE EQUAL "${CMAKE_MATCH_2}" "${CMAKE_MATCH_3}" holds)
      list(APPEND open ${holds})
      if(line MATCHES ^ifneq)
        _vsprite_vpx_else()
      endif()
    elseif(line STREQUAL else)
      _vsprite_vpx_else()
    elseif(line STREQUAL endif)
      list(POP_BACK open)
    elseif(line MATCHES "^(if|else)")
      message(FATAL_ERROR "vsprite cannot build this version of libvpx: ${path} has the line\n  ${line}")
    elseif(NOT open MATCHES 0 AND line MATCHES "_SRCS(_REMOVE)?-yes *\\+= *([^ ]+\\.(c|asm))$")
      if(CMAKE_MATCH_1)
        list(APPEND removed ${folder}/${CMAKE_MATCH_2})
      else()
        list(APPEND sources ${folder}/${CMAKE_MATCH_2})
      endif()
    endif()
  endforeach()
  list(REMOVE_ITEM sources ${removed} "")
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# Sets `functions`, and for each NAME of them `NAME.type`, `NAME.arguments`, and `NAME_SET` to its version for
# each instruction set that has one.
macro(_vsprite_vpx_read_functions)
  set(open "")
  foreach(line IN LISTS lines)
    if(line MATCHES "^if ..opts.arch. eq .x86_64.. {$")
      set(line [[if (vpx_config("VPX_ARCH_X86_64") eq "yes") {]])
    endif()
    if(line MATCHES "^if \\(vpx_config[^&]*{$")
      string(REGEX MATCHALL "[A-Z0-9_]+\"\\) (eq|ne)" choices "${line}")
      set(holds 0)
      foreach(choice IN LISTS choices)
        string(REGEX MATCH "^[A-Z0-9_]+" feature "${choice}")
        if((feature IN_LIST features AND choice MATCHES eq$) OR (NOT feature IN_LIST features AND choice MATCHES ne$))
          set(holds 1)
        endif()
      endforeach()
      list(APPEND open ${holds})
    elseif(line STREQUAL "} else {")
      _vsprite_vpx_else()
    elseif(line STREQUAL "}")
      list(POP_BACK open)
    elseif(line MATCHES "[{}]")
      message(FATAL_ERROR "vsprite cannot build this version of libvpx: ${path} has the line\n  ${line}")
    elseif(open MATCHES 0)
      continue()
    elseif(line MATCHES "^add_proto qw/(.*)( |/, \")([a-zA-Z0-9_]+)[/\"], \"(.*)\"$")
      list(APPEND functions ${CMAKE_MATCH_3})
      set(${CMAKE_MATCH_3}.type ${CMAKE_MATCH_1})
      set(${CMAKE_MATCH_3}.arguments ${CMAKE_MATCH_4})
      set(${CMAKE_MATCH_3}_c ${CMAKE_MATCH_3}_c)
    elseif(line MATCHES "^specialize qw/(.*)")
      string(REGEX MATCHALL "[$a-zA-Z0-9_]+" words "${CMAKE_MATCH_1}")
      list(POP_FRONT words name)
      foreach(set IN LISTS words)
        if(set MATCHES "^[$](.*)")
          set(set "${${CMAKE_MATCH_1}}")
        endif()
        set(${name}_${set} ${name}_${set})
      endforeach()
    elseif(line MATCHES "^[$]([a-zA-Z0-9_]+) *= *'?([a-zA-Z0-9_]+)'?$")
      set(${CMAKE_MATCH_1} ${CMAKE_MATCH_2})
    endif()
  endforeach()
  list(REMOVE_DUPLICATES functions)
endmacro()

# Writes FOLDER/NAME.h from the definitions at `path`. A function is bound to its best version among `certain`,
# and becomes a pointer if one of the x86 sets in `detected` has a better one.
function(_vsprite_vpx_write_dispatch folder header path features certain detected)
  file(READ ${path} text)
  string(REPLACE "\r" "" text "${text}")
  string(REGEX MATCH "sub [a-z0-9_]+\\(\\) {\nprint <<EOF\n(.*)\nEOF\n}(.*)" unused "${text}")
  set(declarations "${CMAKE_MATCH_1}\n")
  _vsprite_vpx_lines(lines "${CMAKE_MATCH_2}")
  set(functions "")
  _vsprite_vpx_read_functions()

  set(setup "")
  foreach(name IN LISTS functions)
    set(choices "")
    foreach(set c ${certain} ${detected})
      if(NOT DEFINED ${name}_${set} OR (name MATCHES "${left_plain}" AND NOT set STREQUAL c))
        continue()
      endif()
      string(APPEND declarations "${${name}.type} ${${name}_${set}}(${${name}.arguments});\n")
      if(set IN_LIST detected)
        string(TOUPPER ${set} flag)
        string(PREPEND choices "caps & HAS_${flag} ? ${${name}_${set}} : ")
      else()
        set(best ${${name}_${set}})
      endif()
    endforeach()
    if(choices)
      string(APPEND declarations "RTCD_EXTERN ${${name}.type} (*${name})(${${name}.arguments});\n")
      string(APPEND setup "  ${name} = ${choices}${best};\n")
    else()
      string(APPEND declarations "#define ${name} ${best}\n")
    endif()
  endforeach()
  if(setup)
    string(PREPEND setup "  int caps = x86_simd_caps();\n")
  endif()
  file(CONFIGURE OUTPUT ${folder}/${header}.h @ONLY CONTENT [[
#pragma once
#include "vpx_config.h"
#ifdef RTCD_C
#define RTCD_EXTERN
#else
#define RTCD_EXTERN extern
#endif
@declarations@
void @header@(void);
#ifdef RTCD_C
#if VPX_ARCH_X86_64
#include "vpx_ports/x86.h"
#endif
static void setup_rtcd_internal(void) {
@setup@}
#endif
]])
endfunction()
