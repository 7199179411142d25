/* A module links whatever it lacks. This program has the same objects, and links only if Emscripten's C and
 * C++ libraries, which Godot's runtime holds, have the rest. It calls the entry as a Godot too old for it
 * would. */
#include <stdio.h>

typedef void (*any_function)(void);

unsigned char vsprite_godot_init(any_function (*find)(const char *), void *library, void *result);

static int questions;

static any_function find_nothing(const char *name) {
    (void)name;
    questions++;
    return NULL;
}

int main(void) {
    if (vsprite_godot_init(find_nothing, NULL, NULL) || questions == 0) {
        fprintf(stderr, "The entry did not ask for Godot's functions, or did not decline without them\n");
        return 1;
    }
    return 0;
}
