/* The ways in which a game may pass its GL loader. This is compiled as C and as C++, and never run. */
#include <vsprite/gl.h>

typedef void (*any_function)(void);

void *as_in_sdl2(const char *name);
any_function as_in_sdl3_glfw_and_egl(const char *name);
int no_loader(int number);
void pass_loaders(vsp_engine *engine, vsp_gl *gl);

void pass_loaders(vsp_engine *engine, vsp_gl *gl) {
    any_function (*variable)(const char *) = as_in_sdl3_glfw_and_egl;
    vsp_gl_create(engine, as_in_sdl2, NULL, NULL);
    vsp_gl_create(engine, as_in_sdl3_glfw_and_egl, NULL, NULL);
    vsp_gl_create(engine, (vsp_gl_loader)as_in_sdl3_glfw_and_egl, NULL, NULL);
    vsp_gl_create(engine, NULL, NULL, NULL);
    vsp_gl_restore(gl, &as_in_sdl2, NULL);
    vsp_gl_restore(gl, variable, NULL);
#ifdef __cplusplus
    decltype(&vsp_gl_create) create = vsp_gl_create;
    create(engine, as_in_sdl2, nullptr, nullptr);
    auto lambda = [](const char *name) { return as_in_sdl2(name); };
    ::vsp_gl_restore(gl, lambda, nullptr);
#else
    vsp_gl_create(engine, as_in_sdl2, &(vsp_gl_options){.size = 8, .straight_alpha = true}, NULL);
#endif
#ifdef WRONG
    vsp_gl_create(engine, no_loader, NULL, NULL);
#endif
}
