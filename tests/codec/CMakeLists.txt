foreach(suite contract footprint threads)
  vsprite_add_test(${suite} LIBRARIES vsprite_test_support)
endforeach()
target_compile_definitions(test_codec_threads PRIVATE _GNU_SOURCE)
