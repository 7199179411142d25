target_sources(vsprite_objects PRIVATE budget.c cache.c mask.c pixels.c store.c)
