#include "base/thread.h"

#define WIN32_LEAN_AND_MEAN
#include <process.h>
#include <windows.h>

#include "base/numbers.h"

_Static_assert(sizeof(SRWLOCK) == sizeof(vsp_mutex), "a lock is one pointer");
_Static_assert(sizeof(CONDITION_VARIABLE) == sizeof(vsp_condition), "a condition is one pointer");

void vsp_mutex_init(vsp_mutex *mutex) {
    InitializeSRWLock((SRWLOCK *)mutex);
}

void vsp_mutex_destroy(vsp_mutex *mutex) {
    (void)mutex;
}

void vsp_mutex_lock(vsp_mutex *mutex) {
    AcquireSRWLockExclusive((SRWLOCK *)mutex);
}

void vsp_mutex_unlock(vsp_mutex *mutex) {
    ReleaseSRWLockExclusive((SRWLOCK *)mutex);
}

void vsp_condition_init(vsp_condition *condition) {
    InitializeConditionVariable((CONDITION_VARIABLE *)condition);
}

void vsp_condition_destroy(vsp_condition *condition) {
    (void)condition;
}

void vsp_condition_wait(vsp_condition *condition, vsp_mutex *mutex, int64_t timeout_ns) {
    DWORD milliseconds =
        timeout_ns < 0 ? INFINITE : (DWORD)(VSP_MIN(timeout_ns, VSP_NS_PER_SECOND) / VSP_NS_PER_MS + 1);
    SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)mutex, milliseconds, 0);
}

void vsp_condition_signal(vsp_condition *condition) {
    WakeConditionVariable((CONDITION_VARIABLE *)condition);
}

void vsp_condition_broadcast(vsp_condition *condition) {
    WakeAllConditionVariable((CONDITION_VARIABLE *)condition);
}

bool vsp_threads_available(void) {
    return true;
}

static unsigned __stdcall enter_thread(void *argument) {
    vsp_thread *thread = argument;
    /* It has normal priority. Windows would raise that whenever it is woken, and give it the game's core. */
    SetThreadPriorityBoost(GetCurrentThread(), TRUE);
    thread->run(thread->argument);
    return 0;
}

bool vsp_thread_start(vsp_thread *thread, void (*run)(void *argument), void *argument) {
    thread->run = run;
    thread->argument = argument;
    thread->handle = (HANDLE)_beginthreadex(NULL, VSP_THREAD_STACK_BYTES, enter_thread, thread,
                                            STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return thread->handle != NULL;
}

void vsp_thread_join(vsp_thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

void vsp_thread_detach(vsp_thread *thread) {
    CloseHandle(thread->handle);
}

bool vsp_thread_is_current(const vsp_thread *thread) {
    return GetThreadId(thread->handle) == GetCurrentThreadId();
}

void *vsp_module_retain(void) {
    static const wchar_t landmark = 0;
    HMODULE module = NULL;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, &landmark, &module);
    return module;
}

void vsp_module_release(void *module) {
    if (module) {
        FreeLibrary(module);
    }
}

int32_t vsp_core_count(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return (int32_t)system.dwNumberOfProcessors;
}

int64_t vsp_clock_ns(void) {
    LARGE_INTEGER ticks;
    LARGE_INTEGER rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return ticks.QuadPart / rate.QuadPart * VSP_NS_PER_SECOND +
           ticks.QuadPart % rate.QuadPart * VSP_NS_PER_SECOND / rate.QuadPart;
}
