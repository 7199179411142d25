target_sources(vsprite_objects PRIVATE blocks.c pairs.c)
