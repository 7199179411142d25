# cmake -DHOME=FOLDER -P find_ndk.cmake: which NDK the toolchain file takes on a machine with that home folder.
foreach(name ANDROID_NDK_HOME ANDROID_NDK_ROOT ANDROID_NDK ANDROID_HOME ANDROID_SDK_ROOT LOCALAPPDATA)
  unset(ENV{${name}})
endforeach()
set(ENV{HOME} "${HOME}")
file(REMOVE_RECURSE "${HOME}")

function(expect status pattern)
  execute_process(COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_LIST_DIR}/../../cmake/toolchains/android.cmake
                  RESULT_VARIABLE result OUTPUT_VARIABLE said ERROR_VARIABLE said)
  string(REGEX REPLACE "[ \n]+" " " said "${said}")
  if(NOT result EQUAL status OR NOT said MATCHES "${pattern}")
    message(FATAL_ERROR "It ended with ${result}, and said \"${said}\", not \"${pattern}\"")
  endif()
endfunction()

function(add_ndk folder)
  file(WRITE "${HOME}/${folder}/source.properties" "")
  file(WRITE "${HOME}/${folder}/build/cmake/android.toolchain.cmake" "")
endfunction()

expect(1 "needs the NDK.*ANDROID_NDK_HOME")

add_ndk(Android/Sdk/ndk/27.2.1)
add_ndk(Android/Sdk/ndk/27.10.1)
expect(0 "Sdk/ndk/27.10.1 $")

add_ndk("my sdk/ndk/26.0.1")
set(ENV{ANDROID_HOME} "${HOME}/my sdk")
expect(0 "my sdk/ndk/26.0.1 $")

set(ENV{ANDROID_NDK_HOME} "${HOME}/Android/Sdk/ndk/27.2.1/")
expect(0 "Sdk/ndk/27.2.1 $")

set(ENV{ANDROID_NDK_HOME} "${HOME}/Android/Sdk")
expect(1 "Android/Sdk is no Android NDK")
