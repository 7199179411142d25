target_sources(vsprite_objects PRIVATE
  blocks.c canvas.c chunk.c cues.c document.c frame_header.c frames.c index.c indexer.c marks.c markup.c
  parser.cpp scan_buffer.c shapes.c sniff.c sound.c stored_index.c subtitles.c tags.c text.c timing.c track.c upright.c walk.c)
