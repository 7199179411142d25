target_sources(vsprite_objects PRIVATE
  canvas.c document.c frame_header.c frames.c index.c indexer.c marks.c parser.cpp sniff.c stream.c tags.c
  text.c timing.c walk.c)
