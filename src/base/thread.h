/* Threads, locks and the clock. */
#ifndef VSP_BASE_THREAD_H
#define VSP_BASE_THREAD_H

#include <stdbool.h>
#include <stdint.h>

#ifdef _WIN32
/* An SRWLOCK, a CONDITION_VARIABLE and a HANDLE are each one pointer, so windows.h can stay out. */
typedef void *vsp_mutex;
typedef void *vsp_condition;
typedef void *vsp_thread_handle;
#else
#include <pthread.h>
typedef pthread_mutex_t vsp_mutex;
typedef pthread_cond_t vsp_condition;
typedef pthread_t vsp_thread_handle;
#endif

typedef struct vsp_thread {
    vsp_thread_handle handle;
    void (*run)(void *argument);
    void *argument;
} vsp_thread;

/** libvpx needs a few tens of kilobytes; the usual 8 MiB would only use up address space. */
#define VSP_THREAD_STACK_BYTES (1024 * 1024)

void vsp_mutex_init(vsp_mutex *mutex);
void vsp_mutex_destroy(vsp_mutex *mutex);
void vsp_mutex_lock(vsp_mutex *mutex);
void vsp_mutex_unlock(vsp_mutex *mutex);

void vsp_condition_init(vsp_condition *condition);
void vsp_condition_destroy(vsp_condition *condition);
/** May return early. A negative time-out never ends. */
void vsp_condition_wait(vsp_condition *condition, vsp_mutex *mutex, int64_t timeout_ns);
void vsp_condition_signal(vsp_condition *condition);
void vsp_condition_broadcast(vsp_condition *condition);

/** False in a WebAssembly program that was linked without threads, where none can start. */
bool vsp_threads_available(void);

/** Starts a background thread. `thread` must stay where it is until it is joined. */
bool vsp_thread_start(vsp_thread *thread, void (*run)(void *argument), void *argument);
void vsp_thread_join(vsp_thread *thread);
/** In place of joining. The thread may then free `thread`. */
void vsp_thread_detach(vsp_thread *thread);
bool vsp_thread_is_current(const vsp_thread *thread);

/** Keeps the shared library or plug-in that this code is linked into from being unloaded. It may return NULL,
 *  as in a program, and releasing takes that too. */
void *vsp_module_retain(void);
void vsp_module_release(void *module);

int32_t vsp_core_count(void);

/** A clock that never steps back. */
int64_t vsp_clock_ns(void);

#endif
