target_sources(vsprite_objects PRIVATE engine.c memory.c open.c renderers.c update.c)
