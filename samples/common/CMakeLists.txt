vsprite_find_library(imgui imgui.h imgui libimgui-dev VSPRITE_SAMPLES SUFFIXES imgui)
vsprite_find_library(stb stb_image.h stb libstb-dev VSPRITE_SAMPLES SUFFIXES stb)

add_library(vsprite_sample_common STATIC fonts.cpp program.cpp screenshot.cpp text.cpp window.cpp)
target_include_directories(vsprite_sample_common PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(vsprite_sample_common
  PUBLIC vsprite_gl_static vsprite_static vsprite_program_glad vsprite_dep::imgui vsprite_dep::stb vsprite_dep::SDL2
  PRIVATE ${CMAKE_DL_LIBS})
if(WIN32)
  target_sources(vsprite_sample_common PRIVATE faces_win32.cpp)
else()
  vsprite_find_library(fontconfig fontconfig/fontconfig.h fontconfig libfontconfig-dev VSPRITE_SAMPLES)
  target_sources(vsprite_sample_common PRIVATE faces_fontconfig.cpp)
  target_link_libraries(vsprite_sample_common PRIVATE vsprite_dep::fontconfig)
endif()
