target_sources(vsprite_objects PRIVATE decoder_pool.c readers.c request.c scheduler.c turns.c workers.c)
