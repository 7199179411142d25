set(VSPRITE_LIBRARY_KINDS static shared)

# vsprite_add_library(NAME ALIAS): the object library NAME_objects, which takes the sources, and from it
# NAME_static and NAME_shared. vsprite::ALIAS is the static one, unless BUILD_SHARED_LIBS is set.
function(vsprite_add_library name alias)
  set(headers $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  add_library(${name}_objects OBJECT)
  target_include_directories(${name}_objects PUBLIC ${headers} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_compile_definitions(${name}_objects PRIVATE VSP_BUILDING_DLL)
  set_target_properties(${name}_objects PROPERTIES POSITION_INDEPENDENT_CODE ON
    C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

  string(REPLACE _ - file_name ${name})
  foreach(kind static shared)
    string(TOUPPER ${kind} type)
    add_library(${name}_${kind} ${type} $<TARGET_OBJECTS:${name}_objects>)
    add_library(vsprite::${alias}_${kind} ALIAS ${name}_${kind})
    target_include_directories(${name}_${kind} PUBLIC ${headers})
    set_target_properties(${name}_${kind} PROPERTIES OUTPUT_NAME ${file_name} EXPORT_NAME ${alias}_${kind})
  endforeach()
  set_target_properties(${name}_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
  if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    # The C++ library's templates would be exported whatever the visibility.
    target_link_options(${name}_shared PRIVATE LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map)
    set_target_properties(${name}_shared PROPERTIES INSTALL_RPATH $ORIGIN)
  endif()

  if(BUILD_SHARED_LIBS)
    add_library(vsprite::${alias} ALIAS ${name}_shared)
  else()
    add_library(vsprite::${alias} ALIAS ${name}_static)
  endif()
endfunction()
