target_sources(vsprite_gl_objects PRIVATE
  atlas.c batch.c blocks.c cache_room.c compressor.c gpu.c image.c lifetime.c memory.c packer.c placement.c
  scratch.c sprites.c store.c table.c)

# The core's shared library hides its helpers, so the renderer compiles the two that it needs. It gives their
# functions other names, so that both static libraries can be linked whole.
target_sources(vsprite_gl_objects PRIVATE ../base/error.c ../base/sized.c)
foreach(name error_set error_prefix log_warn sized_read sized_write)
  target_compile_definitions(vsprite_gl_objects PRIVATE vsp_${name}=vsp_render_${name})
endforeach()
