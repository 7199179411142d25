/* The memory budget, as the game sees it: what is let in, and what gives way. */
#ifndef VSP_ENGINE_MEMORY_H
#define VSP_ENGINE_MEMORY_H

#include "engine/engine.h"

/** From a value of `memory_budget_bytes`. */
int64_t vsp_memory_limit(int64_t budget_bytes);

/** Makes room for memory that only the game can free, and for showing `shown` too unless that is NULL. It
 * fails, naming `what`, if the players could not all go on then. The bytes are promised until
 * vsp_memory_settle. Both without the lock, on any thread. */
bool vsp_memory_admit(vsp_engine *engine, int64_t size_bytes, const vsp_clip *shown, const char *what,
                      vsp_error *error);
void vsp_memory_settle(vsp_engine *engine, int64_t size_bytes);

/** In each update and wait: brings the engine within its budgets. */
void vsp_memory_relieve(vsp_engine *engine);

#endif
