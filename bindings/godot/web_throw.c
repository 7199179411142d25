/* Godot's web runtime has no C++ exceptions, so it lacks the function with which the standard containers
 * throw. */
#include <stdlib.h>

__attribute__((visibility("hidden"))) void __cxa_throw(void *exception, void *type, void *destructor);

void __cxa_throw(void *exception, void *type, void *destructor) {
    (void)exception;
    (void)type;
    (void)destructor;
    abort();
}
