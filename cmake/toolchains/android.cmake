# Android, through the toolchain file of the user's NDK. ANDROID_ABI, ANDROID_PLATFORM and ANDROID_STL are as it has them.
# `cmake -P android.cmake` prints the NDK's folder.
cmake_minimum_required(VERSION 3.21)

# The newest NDK of the first SDK that has any.
function(_vsprite_find_ndk variable)
  foreach(sdk "$ENV{ANDROID_HOME}" "$ENV{ANDROID_SDK_ROOT}" "$ENV{HOME}/Android/Sdk" "$ENV{HOME}/Library/Android/sdk"
              "$ENV{LOCALAPPDATA}/Android/Sdk")
    file(TO_CMAKE_PATH "${sdk}" sdk)
    file(GLOB found "${sdk}/ndk/*/source.properties")
    if(found)
      list(SORT found COMPARE NATURAL)
      list(GET found -1 newest)
      cmake_path(GET newest PARENT_PATH newest)
      set(${variable} "${newest}" PARENT_SCOPE)
      return()
    endif()
  endforeach()
endfunction()

foreach(_vsprite_name ANDROID_NDK_HOME ANDROID_NDK_ROOT ANDROID_NDK)
  if(NOT ANDROID_NDK)
    file(TO_CMAKE_PATH "$ENV{${_vsprite_name}}" ANDROID_NDK)
  endif()
endforeach()
if(NOT ANDROID_NDK)
  _vsprite_find_ndk(ANDROID_NDK)
endif()
if(NOT ANDROID_NDK)
  message(FATAL_ERROR "Building for Android needs the NDK, and none was found. Install it with Android Studio's SDK "
                      "Manager, or set ANDROID_NDK_HOME to its folder.")
elseif(NOT EXISTS "${ANDROID_NDK}/build/cmake/android.toolchain.cmake")
  message(FATAL_ERROR "${ANDROID_NDK} is no Android NDK: it has no build/cmake/android.toolchain.cmake. Set "
                      "ANDROID_NDK_HOME to a folder such as Android/Sdk/ndk/27.2.12479018.")
endif()
if(CMAKE_SCRIPT_MODE_FILE)
  execute_process(COMMAND ${CMAKE_COMMAND} -E echo "${ANDROID_NDK}")
  return()
endif()

set(ANDROID_NDK "${ANDROID_NDK}" CACHE PATH "The NDK's folder")
set(ANDROID_ABI arm64-v8a CACHE STRING "arm64-v8a, armeabi-v7a, x86_64 or x86")
set(ANDROID_PLATFORM android-21 CACHE STRING "The oldest API level")
include("${ANDROID_NDK}/build/cmake/android.toolchain.cmake")
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES ANDROID_NDK)
