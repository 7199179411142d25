import numpy as np
from harness import FolderTest, WindowTest, run
from PIL import Image


class Minimal(WindowTest):
    def test_plays_a_clip(self):
        self.check_looping_sample("vsprite-minimal")

    def test_names_a_missing_file(self):
        self.check_names_a_missing_file("vsprite-minimal")


class BattleWindow(WindowTest):
    SCREEN = (640, 360)  # Half the scene's size.

    def click(self, x, y):
        self.xdotool("mousemove", x // 2, y // 2, "click", 1)

    def test_picks_by_alpha_and_strikes_on_the_event(self):
        self.start("vsprite-battle")
        self.expect_title("Dragon (foes' health 200, crowd 60)")
        self.click(140, 430)
        self.expect_title("Wraith")
        self.click(530, 320)  # Within the dragon's bounds, but on the clear canvas over its snout.
        self.press("c")
        self.expect_title("Wraith (foes' health 200, crowd 260), draws 1 ")
        self.click(520, 50)  # The dragon's portrait.
        self.expect_title("Dragon")
        self.press("F5")
        self.click(880, 480)
        self.wait_for("the golem to be hurt", self.title, lambda title: "health 1" in title)
        self.press("p")
        self.expect_title("Paused")
        self.press("F9")
        self.expect_title("Paused: Dragon (foes' health 200, crowd 260)")
        self.press("Escape")
        self.expect_exit(0)


class BattleScreenshot(FolderTest):
    def picture(self, moment, *options):
        result = run("vsprite-battle", "--screenshot", self.folder / "battle.png", "--moment", moment,
                     *options)
        self.assertEqual(result.returncode, 0, result.stderr)
        with Image.open(self.folder / "battle.png") as picture:
            return np.asarray(picture, int)

    def test_fire_shows_where_it_is_cast(self):
        def fiery_share(pixels):
            return np.mean((pixels[..., 0] > 230) & (pixels[..., 0] > pixels[..., 2] + 20))

        attack, spell = self.picture("attack"), self.picture("spell")
        between_the_fighters, left_edge = np.s_[410:450, 680:760], np.s_[200:500, :150]
        self.assertGreater(fiery_share(attack[between_the_fighters]), 0.5)
        self.assertLess(fiery_share(attack[left_edge]), 0.05)
        self.assertGreater(fiery_share(spell[left_edge]), 0.3)

    def test_each_side_has_a_team_in_its_colour(self):
        red, green, blue = np.moveaxis(self.picture("idle", "--crowd")[660:], -1, 0)
        reds, blues = (red > 150) & (red > 3 * blue), (blue > 150) & (blue > 3 * red) & (green > red)
        self.assertGreater(min(blues[:, :600].sum(), reds[:, 680:].sum()), 2000)
        self.assertEqual((reds[:, :600].sum(), blues[:, 680:].sum()), (0, 0))

    def test_portraits_stay_within_their_list(self):
        pixels = self.picture("idle")
        sky, inside, past_the_end = pixels[14:98, 808], pixels[14:98, 795], pixels[14:98, 803]
        self.assertGreater(np.abs(inside - sky).mean(), 15)
        self.assertLess(np.abs(past_the_end - sky).mean(), 5)

    def test_a_blow_flashes_its_target_and_the_portrait(self):
        pixels = self.picture("hit")
        self.assertGreater(pixels[500:540, 850:890].min(), 190)
        self.assertGreater(pixels[60:80, 695:720].min(), 190)

    def test_a_hit_stop_holds_the_fighters_and_not_the_crowd(self):
        change = np.abs(self.picture("hit", "--crowd") - self.picture("hit", "--crowd", "--later", 2))
        self.assertLess(change[280:380, 300:1000].mean(), 0.5)
        self.assertGreater(change[670:720].mean(), 3)

    def test_the_pause_menu_moves_while_the_battle_stands_still(self):
        change = np.abs(self.picture("pause", "--crowd") - self.picture("pause", "--crowd", "--later", 6))
        self.assertLess(change[400:].mean(), 0.5)
        self.assertGreater(change[260:380, 370:450].mean(), 5)

    def test_a_quick_load_plays_on_as_if_nothing_had_come_between(self):
        change = np.abs(self.picture("attack") - self.picture("load"))
        self.assertLess(change[180:].mean(), 0.3)

    def test_the_sword_follows_the_golems_hand(self):
        def guard(pixels):
            red, green, blue = np.moveaxis(pixels[250:640, 640:1040], -1, 0)
            gold = (red > 200) & (green > 140) & (green < 200) & (blue < 90)
            self.assertGreater(gold.sum(), 200)
            return np.median(np.argwhere(gold), axis=0) + (250, 640)

        np.testing.assert_allclose(guard(self.picture("idle")), (530, 915), atol=30)
        self.assertLess(guard(self.picture("attack", "--later", 32))[0], 460)  # It is raised to strike back.

    def test_names_a_missing_clip(self):
        result = run("vsprite-battle", "--clips", self.folder, "--screenshot", self.folder / "battle.png")
        self.assertEqual(result.returncode, 1)
        self.assertIn("backdrop.webm", result.stderr)
