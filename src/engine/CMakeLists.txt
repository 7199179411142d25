target_sources(vsprite_objects PRIVATE engine.c memory.c open.c players.c renderers.c update.c)
