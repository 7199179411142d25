target_sources(vsprite_objects PRIVATE
  canvas.c document.c frame_header.c frames.c index.c indexer.c marks.c parser.cpp shapes.c sniff.c track.c tags.c
  text.c timing.c walk.c)
