target_sources(vsprite_objects PRIVATE
  atlas.c batch.c cache.c cache_pages.c commands.c fills.c gpu.c image.c layout.c memory.c mix.c packer.c
  paint.c placement.c renderer.c scratch.c sprites.c store.c table.c uploads.c)
