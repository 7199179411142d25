# Generates OpenGL loaders with glad 2, from the specification that it ships: no network is used.
include_guard(GLOBAL)

vsprite_find_python(VSPRITE_GLAD_PYTHON glad.generator.c)
if(NOT VSPRITE_GLAD_PYTHON)
  vsprite_find_python(VSPRITE_OLD_GLAD_PYTHON glad)
  if(VSPRITE_OLD_GLAD_PYTHON)
    message(SEND_ERROR "vsprite needs glad 2, and ${VSPRITE_OLD_GLAD_PYTHON} has only glad 1, as on Ubuntu "
                       "22.04.\nInstall python3-glad from Debian 12, Ubuntu 24.04 or later, or name a Python "
                       "that has the glad2 module: -DVSPRITE_GLAD_PYTHON=PATH\n"
                       "Or build without it: -DVSPRITE_GL=OFF")
    unset(VSPRITE_OLD_GLAD_PYTHON CACHE)
  else()
    vsprite_missing("glad 2, the OpenGL loader generator" python3-glad VSPRITE_GL)
  endif()
endif()

# vsprite_generate_glad(FOLDER APIS [OPTION...]): the rule for FOLDER/src/gl.c and FOLDER/include/glad/gl.h.
function(vsprite_generate_glad folder apis)
  add_custom_command(
    OUTPUT ${folder}/src/gl.c ${folder}/include/glad/gl.h
    COMMAND ${CMAKE_COMMAND} -DPYTHON=${VSPRITE_GLAD_PYTHON} -DFOLDER=${folder} -DAPIS=${apis} -DOPTIONS=${ARGN}
            -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/RunGlad.cmake
    COMMENT "Generating an OpenGL loader with glad"
    VERBATIM)
  file(MAKE_DIRECTORY ${folder}/include)
endfunction()
