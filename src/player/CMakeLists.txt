target_sources(vsprite_objects PRIVATE
  cache_share.c control.c events.c group.c guests.c late.c listeners.c look.c look_ahead.c planes.c player.c playhead.c
  prefetch.c preload.c present.c replace.c roster.c shapes.c spans.c spawned.c state.c state_format.c subtitles.c view.c)
