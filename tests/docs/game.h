/* The game that the docs' examples are imagined in: what they may use without declaring it. */
#ifndef VSP_TESTS_DOCS_GAME_H
#define VSP_TESTS_DOCS_GAME_H

#include <stdio.h>
#include <string.h>

#include <vsprite/gl.h>

extern vsp_error error;
extern vsp_engine *engine;
extern vsp_gl *gl;
extern vsp_clip *clip;
extern vsp_player *player, *dragon, *body, *armour, *glow, *sword;
extern int64_t elapsed_ns;
extern float click_x, click_y;

void *SDL_GL_GetProcAddress(const char *name);
int64_t archive_read(void *entry, int64_t offset, void *buffer, size_t size);
void deal_damage(void);
void select_unit(void);
void add_job(void (*run)(void *argument), void *argument);

#endif
