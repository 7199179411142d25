/* Reading text that is not terminated, without the locale. Each `take` moves `text` past what it read. */
#ifndef VSP_CONTAINER_TEXT_H
#define VSP_CONTAINER_TEXT_H

#include "container/indexer.h"

vsp_bytes vsp_text_of(const char *string);

/** A string element's text, which ends at its first zero byte. */
vsp_bytes vsp_text_unpad(vsp_bytes value);

/** Without white space at either end. */
vsp_bytes vsp_text_trim(vsp_bytes text);

bool vsp_text_equals(vsp_bytes text, const char *string);

/** The next line, trimmed. */
vsp_bytes vsp_text_take_line(vsp_bytes *text);

/** `separator`, where ' ' stands for one or more spaces or tabs. */
bool vsp_text_take_separator(vsp_bytes *text, char separator);

/** Digits. A number over INT32_MAX gives INT32_MAX. */
bool vsp_text_take_count(vsp_bytes *text, int32_t *count);

/** Such as 12, -0.5 or .25. */
bool vsp_text_take_decimal(vsp_bytes *text, double *number);

/** Writes `text` with U+FFFD for each byte that is not valid UTF-8, and a terminator. Returns the number of
 *  bytes, which is all that it does if `out` is NULL. */
size_t vsp_text_copy_valid(vsp_bytes text, char *out);

/** Writes as much of `text` as fits, with '?' for all but printable ASCII, and a terminator. Returns `out`.
 */
const char *vsp_text_printable(vsp_bytes text, char *out, size_t size_bytes);

#endif
