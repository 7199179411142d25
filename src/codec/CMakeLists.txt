target_sources(vsprite_objects PRIVATE decoder.c libvpx.c picture.c pool.c remote.c stream.c)
