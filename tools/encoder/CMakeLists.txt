# vsprite-encode is a Python package. The build tree's launcher runs it from the sources; the
# installed one finds it relative to itself, so that the prefix can move.

include(GNUInstallDirs)

function(vsprite_write_launcher path ENCODER_PACKAGES)
    configure_file(launcher.sh.in "${path}" @ONLY
        FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
endfunction()

vsprite_write_launcher("${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/vsprite-encode" "${CMAKE_CURRENT_SOURCE_DIR}")

if(NOT VSPRITE_INSTALL)
    return()
endif()
file(RELATIVE_PATH packages_from_programs
    "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_DATADIR}/vsprite/python")
vsprite_write_launcher("${CMAKE_CURRENT_BINARY_DIR}/installed/vsprite-encode" "${packages_from_programs}")

install(PROGRAMS "${CMAKE_CURRENT_BINARY_DIR}/installed/vsprite-encode" DESTINATION "${CMAKE_INSTALL_BINDIR}")
install(DIRECTORY vsprite_encode DESTINATION "${CMAKE_INSTALL_DATADIR}/vsprite/python"
    PATTERN __pycache__ EXCLUDE)
