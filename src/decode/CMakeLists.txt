target_sources(vsprite_objects PRIVATE decoder_pool.c request.c scheduler.c workers.c)
