# vsprite_add_clip(NAME SOURCE folder OUTPUT file [ALL] [TARGET game] [OPTIONS option...] [DEPENDS item...])
#
# Adds the target NAME, which encodes SOURCE as the clip OUTPUT. It encodes again only when a file under
# SOURCE is added, removed or changed, when the options change, or when the clip is missing.
#
#   SOURCE   a folder of frames, or one file such as a GIF; relative to the current source folder. With
#            hero.json or hero-0.json, changes to hero*.* count too; put other sheets, and a matte, in DEPENDS
#   OUTPUT   relative to the current binary folder
#   ALL      build it by default
#   TARGET   build it before this target
#   OPTIONS  for vsprite-encode, which runs in the current source folder. Changes to the files of --audio,
#            --track and --config count, and to those that a settings file names
#   DEPENDS  targets to build first, and further files whose changes count
#
# The encoder is the global property VSPRITE_ENCODER_COMMAND, or else the vsprite-encode on the PATH.
#
# The frames are compared when the target is built, by a script that includes this file. The build tool's
# own dependencies would not do: frames may be made by the build, and Make cannot spell every file name.

cmake_policy(VERSION 3.21)

function(vsprite_add_clip name)
  cmake_parse_arguments(PARSE_ARGV 1 arg ALL "SOURCE;OUTPUT;TARGET" "OPTIONS;DEPENDS")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "vsprite_add_clip(${name}) does not take ${arg_UNPARSED_ARGUMENTS}; "
                        "the encoder's own options go after OPTIONS")
  elseif(NOT DEFINED arg_SOURCE OR NOT DEFINED arg_OUTPUT)
    message(FATAL_ERROR "vsprite_add_clip(${name}) needs a SOURCE and an OUTPUT")
  endif()
  cmake_path(ABSOLUTE_PATH arg_SOURCE NORMALIZE)
  cmake_path(ABSOLUTE_PATH arg_OUTPUT BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)

  get_property(encoder GLOBAL PROPERTY VSPRITE_ENCODER_COMMAND)
  if(NOT encoder)
    find_program(VSPRITE_ENCODER vsprite-encode REQUIRED)
    set(encoder "${VSPRITE_ENCODER}")
  endif()

  set(targets "")
  if(TARGET vsprite-vpx AND NOT CMAKE_CROSSCOMPILING)
    set(targets vsprite-vpx)
  endif()
  if(TARGET vsprite-encode AND NOT CMAKE_CROSSCOMPILING)
    list(APPEND targets vsprite-encode)
  endif()
  set(files "")
  foreach(item IN LISTS arg_DEPENDS)
    if(TARGET "${item}")
      list(APPEND targets "${item}")
    else()
      cmake_path(ABSOLUTE_PATH item NORMALIZE)
      list(APPEND files "${item}")
    endif()
  endforeach()

  set(script "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.clip.cmake")
  set(text "")
  set(folder "${CMAKE_CURRENT_SOURCE_DIR}")
  foreach(variable encoder arg_SOURCE arg_OUTPUT arg_OPTIONS files folder)
    string(APPEND text "set(${variable} [====[${${variable}}]====])\n")
  endforeach()
  file(WRITE "${script}" "${text}include([====[${CMAKE_CURRENT_FUNCTION_LIST_FILE}]====])\n"
                         "_vsprite_update_clip()\n")

  set(all "")
  if(arg_ALL)
    set(all ALL)
  endif()
  add_custom_target(${name} ${all} COMMAND "${CMAKE_COMMAND}" -P "${script}" DEPENDS ${files}
                    BYPRODUCTS "${arg_OUTPUT}" COMMENT "Checking the clip ${name}" VERBATIM)
  if(targets)
    add_dependencies(${name} ${targets})
  endif()
  if(DEFINED arg_TARGET)
    add_dependencies(${arg_TARGET} ${name})
  endif()
endfunction()

# Appends to `fingerprint` the name and hash of a file, of each file under a folder, or with NAMESAKES of each file
# but a clip whose path starts with `path`.
function(_vsprite_fingerprint path)
  set(names "")
  string(REGEX REPLACE "([[*?])" "[\\1]" pattern "${path}")
  if("${ARGN}" STREQUAL NAMESAKES)
    cmake_path(GET path PARENT_PATH path)
    file(GLOB names LIST_DIRECTORIES false RELATIVE "${path}" "${pattern}*")
    string(REGEX REPLACE "[^;]*\\.webm(;|$)" "" names "${names}")
    string(REGEX REPLACE ";$" "" names "${names}")
  elseif(IS_DIRECTORY "${path}")
    file(GLOB_RECURSE names FOLLOW_SYMLINKS RELATIVE "${path}" "${pattern}/*")
  elseif(EXISTS "${path}")
    cmake_path(GET path FILENAME names)
    cmake_path(GET path PARENT_PATH path)
  endif()
  # An unmatched bracket would join the items of a list, and a semicolon splits one.
  string(REPLACE "[" "//(" names "${names}")
  string(REPLACE "]" "//)" names "${names}")
  set(start "")
  foreach(name IN LISTS names)
    string(REPLACE "//(" "[" name "${start}${name}")
    string(REPLACE "//)" "]" name "${name}")
    cmake_path(APPEND path "${name}" OUTPUT_VARIABLE file)
    set(start "")
    if(NOT EXISTS "${file}" OR IS_DIRECTORY "${file}")
      if(NOT IS_SYMLINK "${file}")
        set(start "${name};")
      endif()
    elseif(NOT name MATCHES "(^|/)(\\.|Thumbs\\.db$)" AND NOT file STREQUAL arg_OUTPUT)
      file(MD5 "${file}" hash)
      string(APPEND fingerprint "${hash} ${name}\n")
    endif()
  endforeach()
  set(fingerprint "${fingerprint}" PARENT_SCOPE)
endfunction()

# The same for the file that a value names, if any: as a whole, or after a label as in en=voice.wav.
function(_vsprite_fingerprint_named value base)
  string(REGEX MATCH "= *(.*)" label "${value}")
  foreach(file "${value}" "${CMAKE_MATCH_1}")
    cmake_path(ABSOLUTE_PATH file BASE_DIRECTORY "${base}")
    if(NOT IS_DIRECTORY "${file}")
      _vsprite_fingerprint("${file}")
    endif()
  endforeach()
  set(fingerprint "${fingerprint}" PARENT_SCOPE)
endfunction()

# The same for a settings file, and the files that its strings name.
function(_vsprite_fingerprint_settings path)
  if(NOT EXISTS "${path}" OR IS_DIRECTORY "${path}")
    return()
  endif()
  _vsprite_fingerprint("${path}")
  cmake_path(GET path PARENT_PATH base)
  file(READ "${path}" rest)
  while(rest MATCHES "(\"([^\"\n]*)\"|'([^'\n]*)')(.*)")
    set(rest "${CMAKE_MATCH_4}")
    _vsprite_fingerprint_named("${CMAKE_MATCH_2}${CMAKE_MATCH_3}" "${base}")
  endwhile()
  set(fingerprint "${fingerprint}" PARENT_SCOPE)
endfunction()

function(_vsprite_update_clip)
  file(READ "${CMAKE_SCRIPT_MODE_FILE}" fingerprint)
  _vsprite_fingerprint("${arg_SOURCE}")
  if(IS_DIRECTORY "${arg_SOURCE}")
    _vsprite_fingerprint_settings("${arg_SOURCE}/vsprite.toml")
  else()
    string(REGEX REPLACE "(-[0-9]+)?\\.[^./]*$" "" stem "${arg_SOURCE}")
    _vsprite_fingerprint("${stem}" NAMESAKES)
    cmake_path(REPLACE_FILENAME arg_SOURCE vsprite.toml OUTPUT_VARIABLE settings)
    _vsprite_fingerprint_settings("${settings}")
    cmake_path(REPLACE_EXTENSION arg_SOURCE LAST_ONLY .toml OUTPUT_VARIABLE settings)
    _vsprite_fingerprint_settings("${settings}")
  endif()
  set(rest ";${arg_OPTIONS}")
  while(rest MATCHES ";--(audio|track|config)[;=]([^;]+)(.*)")
    set(rest "${CMAKE_MATCH_3}")
    if(CMAKE_MATCH_1 STREQUAL "config")
      cmake_path(ABSOLUTE_PATH CMAKE_MATCH_2 BASE_DIRECTORY "${folder}" OUTPUT_VARIABLE settings)
      _vsprite_fingerprint_settings("${settings}")
    else()
      _vsprite_fingerprint_named("${CMAKE_MATCH_2}" "${folder}")
    endif()
  endwhile()
  foreach(file IN LISTS files)
    _vsprite_fingerprint("${file}")
  endforeach()

  set(record "${CMAKE_SCRIPT_MODE_FILE}.done")
  if(EXISTS "${record}" AND EXISTS "${arg_OUTPUT}")
    file(READ "${record}" previous)
    if(previous STREQUAL fingerprint)
      return()
    endif()
  endif()

  message(STATUS "Encoding ${arg_OUTPUT}")
  file(REMOVE "${record}")
  cmake_path(GET arg_OUTPUT PARENT_PATH destination)
  file(MAKE_DIRECTORY "${destination}")
  execute_process(COMMAND ${encoder} "${arg_SOURCE}" -o "${arg_OUTPUT}" --quiet ${arg_OPTIONS}
                  WORKING_DIRECTORY "${folder}" RESULT_VARIABLE result)
  if(NOT result EQUAL 0)
    message(FATAL_ERROR "vsprite-encode could not encode ${arg_SOURCE} (${result})")
  endif()
  file(WRITE "${record}" "${fingerprint}")
endfunction()
