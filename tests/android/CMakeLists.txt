# A program that is no app has no asset manager, so the suite brings one. On Android the library has the real calls.
if(NOT ANDROID)
  vsprite_add_test(asset LIBRARIES engine_test_stage)
  target_sources(test_android_asset PRIVATE ${PROJECT_SOURCE_DIR}/src/android/asset.c)
  target_include_directories(test_android_asset PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
endif()

if(NOT CMAKE_CROSSCOMPILING)
  add_test(NAME android.find_ndk COMMAND ${CMAKE_COMMAND} -DHOME=${CMAKE_CURRENT_BINARY_DIR}/home
           -P ${CMAKE_CURRENT_SOURCE_DIR}/find_ndk.cmake)
endif()
