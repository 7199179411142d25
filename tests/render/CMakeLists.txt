add_library(vsprite_render_rig STATIC rig.c)
target_link_libraries(vsprite_render_rig PUBLIC vsprite_static vsprite_test_support vsprite_dep::cmocka)

vsprite_add_test(packer)
vsprite_add_test(placement LIBRARIES vsprite_test_support)
foreach(suite batch budget cache commands hosts pictures)
  vsprite_add_test(${suite} LIBRARIES vsprite_render_rig)
endforeach()
