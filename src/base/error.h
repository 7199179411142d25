/* Filling errors, and passing warnings to the game. */
#ifndef VSP_BASE_ERROR_H
#define VSP_BASE_ERROR_H

#include <vsprite/vsprite.h>

#if defined(__MINGW32__)
#define VSP_PRINTF(position) __attribute__((format(gnu_printf, position, (position) + 1)))
#elif defined(__GNUC__)
#define VSP_PRINTF(position) __attribute__((format(printf, position, (position) + 1)))
#else
#define VSP_PRINTF(position)
#endif

/** Fills `error` unless it is NULL. A long message is cut between UTF-8 characters. */
void vsp_error_set(vsp_error *error, vsp_error_code code, const char *format, ...) VSP_PRINTF(3);

/** vsp_error_set as an expression that is false, for `return VSP_FAIL(...)`. */
#define VSP_FAIL(...) (vsp_error_set(__VA_ARGS__), false)

/** Fails because there was no memory for `what`, such as "the clip's index". */
#define VSP_FAIL_MEMORY(error, what) VSP_FAIL(error, VSP_ERROR_MEMORY, "out of memory for %s", what)

/** Puts "`subject`: " before the message. A long subject loses its start, so that the cause survives. */
void vsp_error_prefix(vsp_error *error, const char *subject);

typedef struct vsp_log {
    void (*write)(void *user, const char *message); /* May be NULL. */
    void *user;
    const char *subject; /* Put before each message, unless NULL. */
} vsp_log;

void vsp_log_warn(const vsp_log *log, const char *format, ...) VSP_PRINTF(2);

#endif
