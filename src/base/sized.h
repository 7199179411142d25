/* Structs that start with their own size, as they cross between a program and a newer or older library. */
#ifndef VSP_BASE_SIZED_H
#define VSP_BASE_SIZED_H

#include <vsprite/vsprite.h>

/** Copies the caller's struct, which may be NULL, into a whole one of ours. What it lacks is zero. */
bool vsp_sized_read(void *ours, size_t our_bytes, const void *theirs, const char *type_name,
                    vsp_error *error);

/** Fills as much of the caller's struct as its `size` says, and leaves `size` as it is. */
void vsp_sized_write(void *theirs, const void *ours, size_t our_bytes);

#endif
