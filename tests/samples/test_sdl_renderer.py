from harness import WindowTest


class SdlRenderer(WindowTest):
    def test_blends_premultiplied_alpha_where_the_renderer_can(self):
        self.check_looping_sample("vsprite-sdl-renderer", SDL_RENDER_DRIVER="opengl")

    def test_blends_straight_alpha_in_the_software_renderer(self):
        self.check_looping_sample("vsprite-sdl-renderer", SDL_RENDER_DRIVER="software")

    def test_names_a_missing_file(self):
        self.check_names_a_missing_file("vsprite-sdl-renderer")
