# What the programs and the samples need on Windows.
file(GLOB files ${SOURCES}/libpng1.6/png*.c)
list(FILTER files EXCLUDE REGEX "pngtest\\.c$")
vsprite_add_foreign_library(vsprite_png ${files})
configure_file(${SOURCES}/libpng1.6/scripts/pnglibconf.h.prebuilt pnglibconf.h COPYONLY)
target_include_directories(vsprite_png PRIVATE ${PROJECT_BINARY_DIR})
target_compile_options(vsprite_png PRIVATE -O1)
provide(png "${SOURCES}/libpng1.6/png*.h;${PROJECT_BINARY_DIR}/pnglibconf.h" .)

# The samples need a window, input, sound and a renderer, and no speed of SDL's or Dear ImGui's own.
set_directory_properties(PROPERTIES COMPILE_OPTIONS "-w;-O1")
foreach(part SHARED TEST JOYSTICK HAPTIC HIDAPI SENSOR POWER LOCALE VULKAN OPENGLES RENDER_D3D DIRECTX XINPUT)
  set(SDL_${part} OFF CACHE BOOL "")
endforeach()
set(SDL2_DISABLE_INSTALL OFF CACHE BOOL "")
set(SDL2_DISABLE_SDL2MAIN ON CACHE BOOL "")
add_subdirectory(${SOURCES}/libsdl2 sdl2)

# Debian's stb headers suit any platform.
file(COPY /usr/include/stb DESTINATION .)
file(CONFIGURE OUTPUT stb.c CONTENT "#define STB_IMAGE_IMPLEMENTATION\n#include <stb/stb_image.h>
#define STB_IMAGE_WRITE_IMPLEMENTATION\n#include <stb/stb_image_write.h>\n")
vsprite_add_foreign_library(vsprite_stb ${PROJECT_BINARY_DIR}/stb.c)
target_include_directories(vsprite_stb PRIVATE ${PROJECT_BINARY_DIR})
provide(stb /usr/include/stb/*.h stb)

set(imgui ${SOURCES}/imgui)
file(GLOB files ${imgui}/imgui*.cpp ${imgui}/backends/imgui_impl_sdl.cpp
     ${imgui}/backends/imgui_impl_sdl2.cpp ${imgui}/backends/imgui_impl_opengl3.cpp)
list(FILTER files EXCLUDE REGEX "imgui_demo\\.cpp$")
vsprite_add_foreign_library(vsprite_imgui ${files})
target_include_directories(vsprite_imgui PRIVATE ${imgui})
target_link_libraries(vsprite_imgui PRIVATE SDL2-static)
provide(imgui ${imgui}/im*.h imgui)
install(DIRECTORY ${imgui}/backends DESTINATION include/imgui FILES_MATCHING PATTERN *.h)

# The notices of what is linked into the programs, and of the compiler's own libraries.
set(names libpng SDL2 imgui stb zlib mingw-w64 gcc)
set(notices ${SOURCES}/libpng1.6/LICENSE ${SOURCES}/libsdl2/LICENSE.txt ${imgui}/LICENSE.txt)
foreach(package libstb-dev libz-mingw-w64-dev mingw-w64-common gcc-mingw-w64-base)
  list(APPEND notices /usr/share/doc/${package}/copyright)
endforeach()
foreach(name notice IN ZIP_LISTS names notices)
  file(REAL_PATH ${notice} notice)
  install(FILES ${notice} DESTINATION share/notices/${name})
endforeach()
