target_sources(vsprite_objects PRIVATE advance.c rate.c timeline.c)
