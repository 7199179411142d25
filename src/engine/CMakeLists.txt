target_sources(vsprite_objects PRIVATE engine.c lifetime.c memory.c open.c players.c renderers.c update.c)
