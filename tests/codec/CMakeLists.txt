foreach(suite contract footprint)
  vsprite_add_test(${suite} LIBRARIES vsprite_test_support)
endforeach()
