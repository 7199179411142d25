if(NOT VSPRITE_BENCH OR (VSPRITE_BENCH STREQUAL AUTO AND NOT PROJECT_IS_TOP_LEVEL))
  return()
endif()

set(lacking "")
include(CheckSymbolExists)
check_symbol_exists(malloc_trim malloc.h VSPRITE_HAS_GLIBC_MALLOC)
if(NOT VSPRITE_HAS_GLIBC_MALLOC OR NOT CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|aarch64)$")
  list(APPEND lacking "Linux with glibc on x86-64 or AArch64")
endif()
if(VSPRITE_SANITIZE OR VSPRITE_FUZZ)
  list(APPEND lacking "a build without sanitizers, since it replaces malloc")
endif()
if(NOT TARGET vsprite_gl_static OR NOT TARGET vsprite_headless_gl)
  list(APPEND lacking "VSPRITE_GL with libegl-dev")
endif()
if(NOT TARGET vsprite-cli OR NOT TARGET vsprite-vpx)
  list(APPEND lacking "VSPRITE_TOOLS, and a libvpx with its encoders")
endif()
if(NOT VSPRITE_PYTHON)
  list(APPEND lacking python3-numpy python3-pil)
endif()

set(peers "")
macro(vsprite_find_peer name header package)
  vsprite_find_library(${name} ${header} ${name} ${package} OPTIONAL)
  list(APPEND peers vsprite_dep::${name})
  if(NOT TARGET vsprite_dep::${name})
    list(APPEND lacking ${package})
  endif()
endmacro()
vsprite_find_peer(avcodec libavcodec/avcodec.h libavcodec-dev)
vsprite_find_peer(avformat libavformat/avformat.h libavformat-dev)
vsprite_find_peer(avutil libavutil/frame.h libavutil-dev)
vsprite_find_peer(swscale libswscale/swscale.h libswscale-dev)
vsprite_find_peer(snappy snappy-c.h libsnappy-dev)
vsprite_find_peer(yuv libyuv.h libyuv-dev)
vsprite_find_peer(png png.h libpng-dev)

if(lacking)
  list(JOIN lacking ", " lacking)
  if(VSPRITE_BENCH STREQUAL AUTO)
    message(STATUS "vsprite-bench is left out. It needs: ${lacking}")
  else()
    message(SEND_ERROR "vsprite-bench needs: ${lacking}\nOr build without it: -DVSPRITE_BENCH=OFF")
  endif()
  return()
endif()

add_executable(vsprite-bench
  allocations.c cinema.c crowd_cost.c driver.c figures.c main.c measure.c measure_ours.c ours.c overload.c packets.c
  painter.c peer.c peer_ffmpeg.c peer_hap.c peer_libvpx.c peer_sheets.c process.c run.c scene.c stage.c)
target_compile_definitions(vsprite-bench PRIVATE _GNU_SOURCE
  "BENCH_PYTHON=\"${VSPRITE_PYTHON}\""
  "BENCH_TOOLS=\"${PROJECT_SOURCE_DIR}/tools\""
  "BENCH_ENCODER=\"${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/vsprite-encode\""
  "BENCH_DATA=\"${PROJECT_BINARY_DIR}/bench-data\"")
target_link_libraries(vsprite-bench PRIVATE vsprite_headless_gl vsprite_static vsprite_dep::vpx ${peers}
                      Threads::Threads ${CMAKE_DL_LIBS} m)
add_dependencies(vsprite-bench vsprite-cli vsprite-vpx)
# Libraries must find the program's malloc and pthread_create before the C library's.
set_target_properties(vsprite-bench PROPERTIES ENABLE_EXPORTS ON)
