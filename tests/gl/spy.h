/* A GL loader that counts some calls on their way to the driver, and can make the driver look poorer. */
#ifndef VSP_TESTS_GL_SPY_H
#define VSP_TESTS_GL_SPY_H

#include <stdbool.h>
#include <stdint.h>

typedef struct gl_spy {
    bool is_bare;                 /**< No extensions, and no high precision in fragment shaders. */
    const char *hidden_extension; /**< Any with this in its name is not listed. Not on ES 2. */
    int max_texture_size;         /**< 0: the driver's. */
    const char *version;          /**< NULL: the driver's. */
    const char *missing;          /**< A function that the loader does not find. */
    bool fails_targets;           /**< No framebuffer is complete. */

    int textures_made, textures_deleted, textures_not_power_of_two, draws, queries, program_queries,
        error_queries;
    unsigned block_format; /**< Of the last compressed texture. */
} gl_spy;

extern gl_spy spy;

void *spy_load(const char *name);

#endif
