# One processor of iOS, with Xcode. VSPRITE_IOS_SDK is iphoneos or iphonesimulator.
set(CMAKE_SYSTEM_NAME iOS)
set(VSPRITE_IOS_SDK iphoneos CACHE STRING "iphoneos or iphonesimulator")
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES VSPRITE_IOS_SDK)

function(_vsprite_ask_xcode variable)
  execute_process(COMMAND xcrun --sdk ${VSPRITE_IOS_SDK} ${ARGN} RESULT_VARIABLE failed OUTPUT_VARIABLE path
                  OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  if(failed)
    message(FATAL_ERROR "Building for iOS needs a Mac with Xcode and its iOS SDK, which the command-line tools alone "
                        "lack. Install Xcode, and choose it: sudo xcode-select --switch /Applications/Xcode.app")
  endif()
  set(${variable} "${path}" CACHE STRING "")
endfunction()

_vsprite_ask_xcode(CMAKE_OSX_SYSROOT --show-sdk-path)
_vsprite_ask_xcode(CMAKE_C_COMPILER --find clang)
_vsprite_ask_xcode(CMAKE_CXX_COMPILER --find clang++)
set(CMAKE_OSX_ARCHITECTURES arm64 CACHE STRING "One processor, or libvpx has no vector code")
set(CMAKE_OSX_DEPLOYMENT_TARGET 13.0 CACHE STRING "The oldest iOS")
