target_sources(vsprite_objects PRIVATE decoder_pool.c helpers.c ration.c readers.c request.c scheduler.c workers.c)
