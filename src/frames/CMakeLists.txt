target_sources(vsprite_objects PRIVATE budget.c cache.c pixels.c store.c)
