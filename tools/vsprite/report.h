/* Messages for the user, on standard error. */
#ifndef VSP_CLI_REPORT_H
#define VSP_CLI_REPORT_H

#include <stdbool.h>

enum {
    EXIT_USAGE = 2
};

/** Prints one line. Control characters, which a clip's names may hold, come out as question marks. */
void report(const char *format, ...) __attribute__((format(printf, 1, 2)));

/** report as an expression that is false, for `return FAIL(...)`. */
#define FAIL(...) (report(__VA_ARGS__), false)

/** Reports "cannot `action` `path`" with errno's reason, and returns false. */
bool fail_on_file(const char *action, const char *path);

#endif
