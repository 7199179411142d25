#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_SUBJECT_BYTES = 200
};

static bool continues_character(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

static void format_message(vsp_error *error, const char *format, va_list arguments) {
    static const char ellipsis[] = "...";
    int length = vsnprintf(error->message, sizeof error->message, format, arguments);
    if (length >= (int)sizeof error->message) {
        size_t end = sizeof error->message - sizeof ellipsis;
        while (end > 0 && continues_character(error->message[end])) {
            end--;
        }
        memcpy(error->message + end, ellipsis, sizeof ellipsis);
    }
}

void vsp_error_set(vsp_error *error, vsp_error_code code, const char *format, ...) {
    if (!error) {
        return;
    }
    error->code = code;
    va_list arguments;
    va_start(arguments, format);
    format_message(error, format, arguments);
    va_end(arguments);
}

void vsp_error_prefix(vsp_error *error, const char *subject) {
    if (!error || !subject) {
        return;
    }
    size_t length = strlen(subject);
    const char *tail = length > MAX_SUBJECT_BYTES ? subject + length - MAX_SUBJECT_BYTES : subject;
    while (tail != subject && continues_character(*tail)) {
        tail++;
    }
    vsp_error cause = *error;
    vsp_error_set(error, cause.code, "%s%s: %s", tail == subject ? "" : "...", tail, cause.message);
}

void vsp_log_warn(const vsp_log *log, const char *format, ...) {
    if (!log || !log->write) {
        return;
    }
    vsp_error warning = {VSP_OK, ""};
    va_list arguments;
    va_start(arguments, format);
    format_message(&warning, format, arguments);
    va_end(arguments);
    vsp_error_prefix(&warning, log->subject);
    log->write(log->user, warning.message);
}
