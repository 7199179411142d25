target_sources(vsprite_objects PRIVATE clip.c reading.c)
