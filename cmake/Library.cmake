set(VSPRITE_LIBRARY_KINDS static shared)
if(EMSCRIPTEN)
  set(VSPRITE_LIBRARY_KINDS static)
endif()

# Android devices may have pages of 16 KB, and NDKs before r28 align to 4 KB.
function(vsprite_align_pages target)
  if(ANDROID)
    target_link_options(${target} PRIVATE LINKER:-z,max-page-size=16384,-z,common-page-size=16384)
  endif()
endfunction()

# vsprite_export(TARGET HEADER...): the shared library exports what these public headers declare, and is never
# unloaded. A host such as LuaJIT unloads its libraries before it runs the finalisers that call them.
function(vsprite_export target)
  set(names "")
  foreach(name ${ARGN})
    set(header ${PROJECT_SOURCE_DIR}/include/vsprite/${name}.h)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
    file(READ ${header} text)
    string(REGEX MATCHALL "\nVSP_API[^(;]*\\(" declared "${text}")
    list(APPEND names ${declared})
  endforeach()
  list(TRANSFORM names REPLACE "^.*[ *\n](vsp_[a-z0-9_]+)\\($" "\\1")
  if(WIN32)
    # With dllexport in place of a list, a game that linked the static library would export them all too.
    list(JOIN names "\n" names)
    set(exports ${CMAKE_CURRENT_BINARY_DIR}/${target}.def)
    file(CONFIGURE OUTPUT ${exports} CONTENT "EXPORTS\n${names}\n")
    target_sources(${target} PRIVATE ${exports} ${PROJECT_SOURCE_DIR}/src/base/resident_win32.c)
    set_target_properties(${target} PROPERTIES PREFIX "")
  elseif(CMAKE_SYSTEM_NAME MATCHES "^(Linux|Android)$")
    # The C++ library's templates would be exported whatever the visibility.
    target_link_options(${target} PRIVATE LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map
                        LINKER:-z,nodelete)
    set_target_properties(${target} PROPERTIES INSTALL_RPATH $ORIGIN)
    vsprite_align_pages(${target})
  elseif(APPLE)
    list(JOIN names "\n_" names)
    set(exports ${CMAKE_CURRENT_BINARY_DIR}/${target}.exp)
    file(CONFIGURE OUTPUT ${exports} CONTENT "_${names}\n")
    target_link_options(${target} PRIVATE LINKER:-exported_symbols_list,${exports})
    set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${exports})
    target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src/base/resident_apple.c)
    set_target_properties(${target} PROPERTIES INSTALL_RPATH @loader_path)
  endif()
endfunction()

function(_vsprite_import_for_msvc target file_name)
  set(exports ${CMAKE_CURRENT_BINARY_DIR}/${target}.def)
  if(MINGW)
    find_program(VSPRITE_DLLTOOL llvm-dlltool)
  endif()
  if(MINGW AND VSPRITE_DLLTOOL AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(AMD64|x86_64)$")
    set(for_msvc ${CMAKE_ARCHIVE_OUTPUT_DIRECTORY}/${file_name}.lib)
    add_custom_command(TARGET ${target} POST_BUILD BYPRODUCTS ${for_msvc} VERBATIM
      COMMAND ${VSPRITE_DLLTOOL} -m i386:x86-64 -d ${exports} -D ${file_name}.dll -l ${for_msvc})
    set_property(GLOBAL APPEND PROPERTY VSPRITE_MSVC_IMPORT_LIBRARIES ${for_msvc})
  endif()
endfunction()

# The core's shared library hides its helpers, so the other libraries compile the two that they need. They give
# their functions other names, so that all the static libraries can be linked whole.
function(vsprite_borrow_helpers target prefix)
  target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src/base/error.c ${PROJECT_SOURCE_DIR}/src/base/sized.c)
  foreach(name error_set error_prefix log_warn sized_read sized_write)
    target_compile_definitions(${target} PRIVATE vsp_${name}=vsp_${prefix}_${name})
  endforeach()
endfunction()

# vsprite_add_library(NAME ALIAS [HEADER...]): the object library NAME_objects, which takes the sources, and from it
# NAME_static and NAME_shared. vsprite::ALIAS is the static one, unless BUILD_SHARED_LIBS is set. The shared one
# exports what ALIAS.h and the other headers declare.
function(vsprite_add_library name alias)
  set(headers $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  add_library(${name}_objects OBJECT)
  target_include_directories(${name}_objects PUBLIC ${headers} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  set_target_properties(${name}_objects PROPERTIES POSITION_INDEPENDENT_CODE ${VSPRITE_PIC}
    C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

  string(REPLACE _ - file_name ${name})
  foreach(kind IN LISTS VSPRITE_LIBRARY_KINDS)
    string(TOUPPER ${kind} type)
    add_library(${name}_${kind} ${type} $<TARGET_OBJECTS:${name}_objects>)
    if(XCODE) # It makes no library of objects alone.
      file(CONFIGURE OUTPUT ${name}_empty.c CONTENT "typedef int vsp_empty;\n")
      target_sources(${name}_${kind} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}_empty.c)
    endif()
    if(NOT PROJECT_IS_TOP_LEVEL AND NOT VSPRITE_INSTALL AND IOS) # A shared one would have to be signed.
      set_target_properties(${name}_${kind} PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
    add_library(vsprite::${alias}_${kind} ALIAS ${name}_${kind})
    target_include_directories(${name}_${kind} PUBLIC ${headers})
    set_target_properties(${name}_${kind} PROPERTIES OUTPUT_NAME ${file_name} EXPORT_NAME ${alias}_${kind})
  endforeach()
  if(TARGET ${name}_shared)
    set_target_properties(${name}_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
    vsprite_export(${name}_shared ${alias} ${ARGN})
  endif()
  if(WIN32 AND TARGET ${name}_shared)
    _vsprite_import_for_msvc(${name}_shared ${file_name})
    if(CMAKE_STATIC_LIBRARY_SUFFIX STREQUAL CMAKE_IMPORT_LIBRARY_SUFFIX)
      set_target_properties(${name}_static PROPERTIES OUTPUT_NAME ${file_name}-static)
    endif()
  endif()

  if(BUILD_SHARED_LIBS AND TARGET ${name}_shared)
    add_library(vsprite::${alias} ALIAS ${name}_shared)
  else()
    add_library(vsprite::${alias} ALIAS ${name}_static)
  endif()
endfunction()
