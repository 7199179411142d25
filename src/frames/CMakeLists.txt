target_sources(vsprite_objects PRIVATE budget.c cache.c pixels.c runs.c store.c)
