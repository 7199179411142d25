# vsprite-encode is a Python package and vsprite-vpx, which runs libvpx and the loops over pixels. The build
# tree's launcher runs the package from the sources; the installed one finds it relative to itself, so that the
# prefix can move.

include(CheckSymbolExists)
include(CMakePushCheckState)
include(GNUInstallDirs)

# A system's libvpx may have been built with its decoders alone.
if(NOT TARGET vsprite_vpx_encoders)
    cmake_push_check_state(RESET)
    set(CMAKE_REQUIRED_LIBRARIES vsprite_dep::vpx_encoders ${VSPRITE_THREADS})
    if(NOT MSVC)
        list(APPEND CMAKE_REQUIRED_LIBRARIES m)
    endif()
    check_symbol_exists(vpx_codec_vp9_cx vpx/vp8cx.h VSPRITE_HAS_VPX_ENCODERS)
    cmake_pop_check_state()
endif()
if(NOT EMSCRIPTEN AND (TARGET vsprite_vpx_encoders OR VSPRITE_HAS_VPX_ENCODERS))
    add_executable(vsprite-vpx
        vpx/bias.c vpx/codec.c vpx/estimate.c vpx/main.c vpx/mask.c vpx/plane.c vpx/prepare.c vpx/show.c
        vpx/shrink.c)
    target_link_libraries(vsprite-vpx PRIVATE vsprite_dep::vpx_encoders)
    if(NOT MSVC)
        # Its loops are written to be vectorised, in any kind of build. Fused arithmetic would round otherwise
        # on some processors, and every machine must write the same bytes.
        target_compile_options(vsprite-vpx PRIVATE -O3 -fno-trapping-math -ffp-contract=off)
        target_link_libraries(vsprite-vpx PRIVATE m)
    endif()
    # The libraries alone do not pay for compiling libvpx's encoders.
    if(VSPRITE_INSTALL AND (VSPRITE_TOOLS OR NOT TARGET vsprite_vpx_encoders))
        install(TARGETS vsprite-vpx DESTINATION "${CMAKE_INSTALL_BINDIR}")
    elseif(NOT VSPRITE_TOOLS)
        set_target_properties(vsprite-vpx PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
else()
    message(STATUS "vsprite-vpx is left out, so vsprite-encode will look for one on the PATH")
endif()

function(vsprite_write_launcher path ENCODER_PACKAGES ENCODER_PROGRAM)
    configure_file(launcher.sh.in "${path}" @ONLY
        FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
endfunction()

# A cross build encodes its clips with the build machine's own program.
set(program vsprite-vpx)
if(CMAKE_CROSSCOMPILING)
    set(program "")
endif()
vsprite_write_launcher("${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/vsprite-encode" "${CMAKE_CURRENT_SOURCE_DIR}" "${program}")

file(RELATIVE_PATH packages_from_programs
    "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_DATADIR}/vsprite/python")

# Windows has one launcher for both trees, so the build tree gets a copy of the package.
if(WIN32)
    add_executable(vsprite-encode launcher_win32.c)
    target_compile_definitions(vsprite-encode PRIVATE ENCODER_PACKAGES="${packages_from_programs}")
    add_custom_target(vsprite-encode-package VERBATIM COMMAND "${CMAKE_COMMAND}" -E copy_directory
        "${CMAKE_CURRENT_SOURCE_DIR}/vsprite_encode"
        "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${packages_from_programs}/vsprite_encode")
    add_dependencies(vsprite-encode vsprite-encode-package)
    foreach(target vsprite-encode vsprite-vpx)
        if(TARGET ${target}) # The expression keeps Visual Studio from adding a folder for each configuration.
            set_target_properties(${target} PROPERTIES
                RUNTIME_OUTPUT_DIRECTORY "$<1:${CMAKE_RUNTIME_OUTPUT_DIRECTORY}>")
        endif()
    endforeach()
    if(TARGET vsprite-vpx AND VSPRITE_TOOLS)
        add_dependencies(vsprite-encode vsprite-vpx)
    endif()
endif()

if(NOT VSPRITE_INSTALL)
    return()
elseif(WIN32)
    install(TARGETS vsprite-encode DESTINATION "${CMAKE_INSTALL_BINDIR}")
else()
    vsprite_write_launcher("${CMAKE_CURRENT_BINARY_DIR}/installed/vsprite-encode" "${packages_from_programs}"
        vsprite-vpx)
    install(PROGRAMS "${CMAKE_CURRENT_BINARY_DIR}/installed/vsprite-encode" DESTINATION "${CMAKE_INSTALL_BINDIR}")
endif()
install(DIRECTORY vsprite_encode DESTINATION "${CMAKE_INSTALL_DATADIR}/vsprite/python"
    PATTERN __pycache__ EXCLUDE)
