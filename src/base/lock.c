#include "base/lock.h"

#include <stddef.h>

#ifdef VSP_ASSERTIONS
#ifdef _MSC_VER
static __declspec(thread) const vsp_lock *held_lock;
#else
static _Thread_local const vsp_lock *held_lock;
#endif
#define NOTE_HELD(lock) (held_lock = (lock))

const vsp_lock *vsp_held_lock(void) {
    return held_lock;
}
#else
#define NOTE_HELD(lock) ((void)0)
#endif

void vsp_lock_acquire(vsp_lock *lock) {
    VSP_ASSERT_UNLOCKED();
    vsp_mutex_lock(&lock->mutex);
    NOTE_HELD(lock);
}

void vsp_lock_release(vsp_lock *lock) {
    VSP_ASSERT_LOCKED(lock);
    NOTE_HELD(NULL);
    vsp_mutex_unlock(&lock->mutex);
}
