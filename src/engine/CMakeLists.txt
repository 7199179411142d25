target_sources(vsprite_objects PRIVATE engine.c open.c renderers.c update.c)
