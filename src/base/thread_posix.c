#include "base/thread.h"

#include <dlfcn.h>
#include <sched.h>
#include <time.h>
#include <unistd.h>

#ifdef __EMSCRIPTEN__
#include <emscripten/threading.h>
#elif defined(__ANDROID__)
#include <sys/resource.h>
#elif defined(__APPLE__)
#include <pthread/qos.h>
#endif

#include "base/numbers.h"

#if defined(__EMSCRIPTEN__)
#define CAN_UNLOAD false
#elif defined(__GLIBC__)
/* Before glibc 2.34 these are in libdl, which a game need not link: a process that lacks it unloads nothing.
 */
#pragma weak dladdr
#pragma weak dlclose
#pragma weak dlerror
#pragma weak dlsym
#define CAN_UNLOAD (dladdr && dlclose && dlerror && dlsym)
#else
#define CAN_UNLOAD true
#endif

void vsp_mutex_init(vsp_mutex *mutex) {
    pthread_mutex_init(mutex, NULL);
}

void vsp_mutex_destroy(vsp_mutex *mutex) {
    pthread_mutex_destroy(mutex);
}

void vsp_mutex_lock(vsp_mutex *mutex) {
    pthread_mutex_lock(mutex);
}

void vsp_mutex_unlock(vsp_mutex *mutex) {
    pthread_mutex_unlock(mutex);
}

static struct timespec to_timespec(int64_t time_ns) {
    return (struct timespec){.tv_sec = (time_t)(time_ns / VSP_NS_PER_SECOND),
                             .tv_nsec = (long)(time_ns % VSP_NS_PER_SECOND)};
}

/* A timed wait must not go by the time of day, which a phone's network may set back. */
#ifdef __APPLE__
void vsp_condition_init(vsp_condition *condition) {
    pthread_cond_init(condition, NULL);
}

static void wait_for(vsp_condition *condition, vsp_mutex *mutex, int64_t duration_ns) {
    struct timespec duration = to_timespec(duration_ns);
    pthread_cond_timedwait_relative_np(condition, mutex, &duration);
}
#else
void vsp_condition_init(vsp_condition *condition) {
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(condition, &attributes);
    pthread_condattr_destroy(&attributes);
}

static void wait_for(vsp_condition *condition, vsp_mutex *mutex, int64_t duration_ns) {
    struct timespec until = to_timespec(vsp_clock_ns() + duration_ns);
    pthread_cond_timedwait(condition, mutex, &until);
}
#endif

void vsp_condition_destroy(vsp_condition *condition) {
    pthread_cond_destroy(condition);
}

void vsp_condition_wait(vsp_condition *condition, vsp_mutex *mutex, int64_t timeout_ns) {
    if (timeout_ns < 0) {
        pthread_cond_wait(condition, mutex);
    } else {
        wait_for(condition, mutex, VSP_MIN(timeout_ns, VSP_NS_PER_SECOND));
    }
}

void vsp_condition_signal(vsp_condition *condition) {
    pthread_cond_signal(condition);
}

void vsp_condition_broadcast(vsp_condition *condition) {
    pthread_cond_broadcast(condition);
}

bool vsp_threads_available(void) {
#ifdef __EMSCRIPTEN__
    return emscripten_has_threading_support();
#else
    return true;
#endif
}

/* A thread starts in the class of the one that made it: level with the game's drawing, or on a loading
 * thread's slow cores. Frames are wanted soon, but after that drawing. libvpx's threads inherit the class
 * from ours. */
static void *enter_thread(void *argument) {
    vsp_thread *thread = argument;
#ifdef __ANDROID__
    setpriority(PRIO_PROCESS, (id_t)gettid(), 0); /* THREAD_PRIORITY_DEFAULT. */
#endif
#ifdef __APPLE__
    pthread_set_qos_class_self_np(QOS_CLASS_USER_INITIATED, 0);
    pthread_setname_np("vsprite");
#elif defined(__linux__)
    /* A batch thread has its full share of the CPU, but never takes the core of the thread that wakes it. */
    pthread_setschedparam(pthread_self(), SCHED_BATCH, &(struct sched_param){0});
    pthread_setname_np(pthread_self(), "vsprite");
#endif
    thread->run(thread->argument);
    return NULL;
}

bool vsp_thread_start(vsp_thread *thread, void (*run)(void *argument), void *argument) {
    thread->run = run;
    thread->argument = argument;
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) {
        return false;
    }
    pthread_attr_setstacksize(&attributes, VSP_THREAD_STACK_BYTES);
    /* A game with much thread-local data needs the default stack. */
    bool started = pthread_create(&thread->handle, &attributes, enter_thread, thread) == 0 ||
                   pthread_create(&thread->handle, NULL, enter_thread, thread) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

void vsp_thread_join(vsp_thread *thread) {
    pthread_join(thread->handle, NULL);
}

void vsp_thread_detach(vsp_thread *thread) {
    pthread_detach(thread->handle);
}

bool vsp_thread_is_current(const vsp_thread *thread) {
    return pthread_equal(thread->handle, pthread_self());
}

void *vsp_module_retain(void) {
    static const char landmark = 0;
    Dl_info found;
    if (!CAN_UNLOAD || !dladdr(&landmark, &found) || !found.dli_fname) {
        return NULL;
    }
    /* To name dlopen outright would give a warning to each game that links with -static. */
    union {
        void *address;
        void *(*call)(const char *path, int flags);
    } load = {dlsym(RTLD_DEFAULT, "dlopen")};
    void *module = load.address ? load.call(found.dli_fname, RTLD_LAZY | RTLD_NOLOAD) : NULL;
    if (!module) {
        dlerror(); /* Or the game would find it. */
    }
    return module;
}

void vsp_module_release(void *module) {
    if (CAN_UNLOAD && module) {
        dlclose(module);
    }
}

int32_t vsp_core_count(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (int32_t)count : 1;
}

int64_t vsp_clock_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * VSP_NS_PER_SECOND + now.tv_nsec;
}
