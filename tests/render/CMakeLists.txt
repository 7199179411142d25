if(NOT VSPRITE_GL)
  return()
endif()

vsprite_add_test(packer LIBRARIES vsprite_gl_static)
