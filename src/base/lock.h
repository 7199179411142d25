/* An engine's lock: a mutex of which assertions can ask whether this thread holds it. */
#ifndef VSP_BASE_LOCK_H
#define VSP_BASE_LOCK_H

#include "base/assert.h"
#include "base/thread.h"

typedef struct vsp_lock {
    vsp_mutex mutex;
} vsp_lock;

void vsp_lock_acquire(vsp_lock *lock);
void vsp_lock_release(vsp_lock *lock);

/** Known only in builds with assertions. A thread holds one at most. */
const vsp_lock *vsp_held_lock(void);

#define VSP_ASSERT_LOCKED(lock) VSP_ASSERT(vsp_held_lock() == (lock))
/** For what may take long or call the game: decoding, cropping, allocating, freeing and callbacks. */
#define VSP_ASSERT_UNLOCKED() VSP_ASSERT(!vsp_held_lock())

#endif
