target_sources(vsprite_gl_objects PRIVATE
  atlas.c batch.c blocks.c cache_room.c compressor.c gpu.c image.c lifetime.c memory.c packer.c placement.c
  scratch.c sprites.c store.c table.c)
vsprite_borrow_helpers(vsprite_gl_objects render)
