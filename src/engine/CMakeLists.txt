target_sources(vsprite_objects PRIVATE demuxer.c engine.c helpers.c lifetime.c memory.c open.c picture.c players.c renderers.c update.c)
