target_sources(vsprite_objects PRIVATE decoder.c picture.c pool.c stream.c)
