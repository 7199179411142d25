# OpenGL loaders from glad 2. The source package carries them in generated/; a checkout makes them when it is
# configured, from the specification that glad ships, so no network is used.
include_guard(GLOBAL)

function(_vsprite_run_glad folder apis)
  vsprite_find_python(VSPRITE_GLAD_PYTHON glad.generator.c)
  if(NOT VSPRITE_GLAD_PYTHON)
    message(FATAL_ERROR "A checkout of vsprite needs glad 2, the OpenGL loader generator; its source package does "
                        "not.\nOn Debian 12, Ubuntu 24.04 or later: sudo apt-get install python3-glad\n"
                        "Elsewhere: pip install glad2, and if need be name that Python: -DVSPRITE_GLAD_PYTHON=PATH\n"
                        "Or build without it: -DVSPRITE_GL=OFF")
  endif()
  file(REMOVE_RECURSE ${folder}.partial)
  execute_process(
    COMMAND ${VSPRITE_GLAD_PYTHON} -m glad --quiet --reproducible --merge --api=${apis} --extensions=
            --out-path=${folder}.partial c ${ARGN}
    RESULT_VARIABLE failed OUTPUT_VARIABLE log ERROR_VARIABLE log)
  if(failed)
    message(FATAL_ERROR "glad failed:\n${log}")
  endif()
  file(RENAME ${folder}.partial ${folder})
endfunction()

# vsprite_generate_glad(FOLDER APIS [OPTION...]): makes FOLDER/src/gl.c and FOLDER/include/glad/gl.h.
function(vsprite_generate_glad folder apis)
  string(MD5 hash "${apis} ${ARGN}")
  string(SUBSTRING glad-${hash} 0 13 name)
  set(loader ${PROJECT_BINARY_DIR}/generated/${name})
  if(EXISTS ${PROJECT_SOURCE_DIR}/generated/${name})
    set(loader ${PROJECT_SOURCE_DIR}/generated/${name})
  elseif(NOT EXISTS ${loader})
    _vsprite_run_glad(${loader} ${apis} ${ARGN})
  endif()
  file(COPY ${loader}/ DESTINATION ${folder})
endfunction()
