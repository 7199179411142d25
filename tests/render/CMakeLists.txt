if(NOT VSPRITE_GL)
  return()
endif()

vsprite_add_test(packer LIBRARIES vsprite_gl_static)
vsprite_add_test(placement LIBRARIES vsprite_gl_static vsprite_test_support)
vsprite_add_test(blocks LIBRARIES vsprite_gl_static)
vsprite_add_test(sprites LIBRARIES vsprite_gl_static vsprite_test_support)
