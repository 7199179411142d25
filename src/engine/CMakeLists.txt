target_sources(vsprite_objects PRIVATE
  budget.c cache.c clip.c clip_open.c content.c control.c demand.c engine.c events.c group.c lease.c
  observers.c plan.c player.c playhead.c prefetch.c present.c scheduler.c store.c update.c view.c workers.c)
