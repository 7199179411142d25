#include "report.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void report(const char *format, ...) {
    char line[8192];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    for (char *letter = line; *letter; letter++) {
        if ((unsigned char)*letter < ' ' || *letter == '\x7f') {
            *letter = '?';
        }
    }
    fprintf(stderr, "vsprite: %s\n", line);
}

bool fail_on_file(const char *action, const char *path) {
    return FAIL("cannot %s %s: %s", action, path, strerror(errno));
}
