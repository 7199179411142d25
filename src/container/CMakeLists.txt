target_sources(vsprite_objects PRIVATE
  blocks.c canvas.c chunk.c document.c frame_header.c frames.c index.c indexer.c marks.c parser.cpp scan_buffer.c
  shapes.c sniff.c sound.c stored_index.c tags.c text.c timing.c track.c upright.c walk.c)
