target_sources(vsprite_objects PRIVATE error.c memory.c)
