/* Which track a language finds. */
#include "audio/booth.h"

typedef struct choice {
    const char *wanted;
    const char *offered[4]; /* The first is the default. */
    int track;
} choice;

static void assert_choices(const choice *choices, int count) {
    vsp_engine *engine = open_engine();
    for (const choice *each = choices; each < choices + count; each++) {
        recording *tracks[COUNT_OF(each->offered) + 1] = {0};
        for (int at = 0; at < COUNT_OF(each->offered) && each->offered[at]; at++) {
            tracks[at] = RECORD(.seconds = 0.02, .language = each->offered[at], .is_default = at == 0);
        }
        int found = vsp_audio_find_track(open_film(engine, film(0.04, tracks)), each->wanted);
        if (found != each->track) {
            fail_msg("\"%s\" finds track %d, and not %d", each->wanted, found, each->track);
        }
    }
    vsp_engine_destroy(engine);
}

static void any_code_for_a_language_finds_it(void **state) {
    (void)state;
    const choice choices[] = {{"kk", {"rus", "kaz"}, 1},        {"kaz", {"ru", "kk-KZ"}, 1},
                              {"de", {"eng", "ger"}, 1},        {"deu", {"eng", "ger"}, 1},
                              {"ka", {"eng", "geo"}, 1},        {"haw", {"ha", "haw"}, 1},
                              {"iw", {"eng", "heb"}, 1},        {"fil", {"eng", "tgl"}, 1},
                              {"cmn", {"eng", "chi"}, 1},       {"yue", {"zh", "zh-yue"}, 1},
                              {"no-nyn", {"nob", "nno"}, 1},    {"EN_gb", {"en-US", "en-GB"}, 1},
                              {"fr-CA", {"fre", "fre-ca"}, 1},  {"pt_PT.UTF-8", {"pt-BR", "pt-PT"}, 1},
                              {"x-elf", {"x-orc", "x-elf"}, 1}, {"de-u-co-phonebk", {"eng", "deu"}, 1},
                              {" de\r\n", {"eng", "deu"}, 1},   {"ca-valencia", {"ca", "ca-valencia"}, 1}};
    assert_choices(choices, COUNT_OF(choices));
}

static void the_nearest_region_or_dialect_is_found(void **state) {
    (void)state;
    const choice choices[] = {{"es-MX", {"es-ES", "es-419"}, 1},
                              {"es-MX", {"spa", "es-AR", "es-419"}, 2},
                              {"es-MX", {"es-419", "es-MX"}, 1},
                              {"es-419", {"es-ES", "es-MX"}, 1},
                              {"es", {"es-419", "es-ES"}, 1},
                              {"en-AU", {"eng", "en-IN", "en-GB"}, 2},
                              {"en-CA", {"en-GB", "en-US"}, 1},
                              {"en-US", {"eng", "en-US"}, 1},
                              {"pt-AO", {"pt-BR", "pt-PT"}, 1},
                              {"de-AT", {"de-CH", "deu"}, 1},
                              {"zh-TW", {"zh-Hans", "zh-Hant"}, 1},
                              {"zh-HK", {"zh-CN", "zh-TW"}, 1},
                              {"zh-Hant", {"eng", "chi"}, 1},
                              {"sr-Latn", {"hrv", "srp"}, 1},
                              {"nb", {"dan", "nno", "nor"}, 2},
                              {"no", {"eng", "nob"}, 1},
                              {"nn", {"eng", "nor"}, 1},
                              {"arz", {"eng", "ara"}, 1}};
    assert_choices(choices, COUNT_OF(choices));
}

static void another_language_is_not_found(void **state) {
    (void)state;
    const choice choices[] = {{"ha", {"eng", "haw"}, -1}, {"kk", {"rus"}, -1}, {"fr", {"und"}, -1},
                              {"e", {"eng"}, -1},         {"-", {"eng"}, -1},  {"x-elf", {"x-orc"}, -1}};
    assert_choices(choices, COUNT_OF(choices));
    assert_int_equal(vsp_audio_find_track(NULL, NULL), -1);
}

static void the_default_is_for_no_language_and_for_a_tie(void **state) {
    (void)state;
    vsp_engine *engine = open_engine();
    vsp_clip *clip = open_film(engine, FILM(0.04, RECORD(.seconds = 0.02, .language = "jpn"),
                                            RECORD(.seconds = 0.02, .language = "ja", .is_default = true)));
    assert_int_equal(vsp_audio_find_track(clip, NULL), 1);
    assert_int_equal(vsp_audio_find_track(clip, ""), 1);
    assert_int_equal(vsp_audio_find_track(clip, "jpn"), 1);
    vsp_engine_destroy(engine);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_code_for_a_language_finds_it),
        cmocka_unit_test(the_nearest_region_or_dialect_is_found),
        cmocka_unit_test(another_language_is_not_found),
        cmocka_unit_test(the_default_is_for_no_language_and_for_a_tie),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
