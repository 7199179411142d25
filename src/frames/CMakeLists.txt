target_sources(vsprite_objects PRIVATE cache.c pixels.c store.c)
