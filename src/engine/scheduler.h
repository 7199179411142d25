/* Which frame is decoded next, and doing it. */
#ifndef VSP_ENGINE_SCHEDULER_H
#define VSP_ENGINE_SCHEDULER_H

#include "engine/engine.h"

/** Does the most urgent piece of work, unlocking meanwhile. Returns false, without having unlocked, if
 *  there is none that can start now. */
bool vsp_scheduler_work(vsp_engine *engine);

/** Whether any frame is still wanted. */
bool vsp_scheduler_has_work(vsp_engine *engine);

#endif
