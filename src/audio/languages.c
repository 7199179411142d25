#include "audio/languages.h"

#include <stdio.h>

#include "base/error.h"

/* Files name languages by ISO 639-2, in either of its forms, and games mostly by ISO 639-1. */
static const char codes[] =
    "af:afr ar:ara bg:bul bn:ben ca:cat cs:ces cs:cze cy:cym cy:wel da:dan de:deu de:ger el:ell el:gre "
    "en:eng es:spa et:est eu:baq eu:eus fa:fas fa:per fi:fin fr:fra fr:fre ga:gle gl:glg he:heb hi:hin "
    "hr:hrv hu:hun id:ind is:ice is:isl it:ita ja:jpn ko:kor lt:lit lv:lav ms:may ms:msa nb:nob nl:dut "
    "nl:nld nn:nno no:nor pl:pol pt:por ro:ron ro:rum ru:rus sk:slk sk:slo sl:slv sr:srp sv:swe sw:swa "
    "ta:tam te:tel th:tha tl:tgl tr:tur uk:ukr ur:urd vi:vie zh:chi zh:zho ";

enum {
    TAG_BYTES = sizeof((vsp_track_choice *)NULL)->language,
    CODE_BYTES = sizeof "en:eng"
};

/* In lower case, with hyphens, and with the short code: "ENG_gb" gives "en-gb". */
static void normalise(const char *tag, char plain[TAG_BYTES]) {
    size_t length = 0;
    for (; tag[length] && length < TAG_BYTES - 1; length++) {
        char letter = tag[length];
        plain[length] = (char)(letter == '_'                    ? '-'
                               : letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a'
                                                                : letter);
    }
    plain[length] = '\0';
    for (const char *code = codes; *code && strcspn(plain, "-") == 3; code += CODE_BYTES) {
        if (strncmp(code + 3, plain, 3) == 0) {
            memcpy(plain, code, 2);
            memmove(plain + 2, plain + 3, length - 2);
        }
    }
}

/* 0: another language. 1: of another region. 2: one of them names no region. 3: the same. */
static int likeness(const char *wanted, const char *offered) {
    char a[TAG_BYTES];
    char b[TAG_BYTES];
    normalise(wanted, a);
    normalise(offered, b);
    size_t length = strcspn(a, "-");
    if (length != strcspn(b, "-") || strncmp(a, b, length) != 0) {
        return 0;
    }
    return strcmp(a, b) == 0 ? 3 : !a[length] || !b[length] ? 2 : 1;
}

int32_t vsp_audio_find_track(const vsp_clip *clip, const char *language) {
    const vsp_clip_info *info = clip ? vsp_clip_get_info(clip) : NULL;
    int32_t found = -1;
    int best = 0;
    for (int32_t at = 0; info && at < info->audio_track_count; at++) {
        const vsp_audio_track *track = &info->audio_tracks[at];
        int fit = language && *language ? likeness(language, track->language) : 1;
        int score = fit > 0 ? 2 * fit + (track->is_default != 0) : 0;
        if (score > best) {
            best = score;
            found = at;
        }
    }
    return found;
}

vsp_track_choice vsp_track_choice_of(int32_t track, const char *language) {
    vsp_track_choice choice = {.track = track};
    snprintf(choice.language, sizeof choice.language, "%s", language ? language : "");
    return choice;
}

int32_t vsp_choose_track(const vsp_track_choice *choice, const vsp_clip *clip) {
    const vsp_clip_info *info = vsp_clip_get_info(clip);
    if (choice->track >= 0 && choice->track < info->audio_track_count &&
        strncmp(info->audio_tracks[choice->track].language, choice->language, TAG_BYTES - 1) == 0) {
        return choice->track;
    }
    int32_t found = vsp_audio_find_track(clip, choice->language);
    return found >= 0 ? found : vsp_audio_find_track(clip, NULL);
}

bool vsp_check_track(const vsp_clip *clip, int32_t track, vsp_error *error) {
    int32_t count = vsp_clip_get_info(clip)->audio_track_count;
    if (count == 0) {
        return VSP_FAIL(error, VSP_ERROR_NOT_FOUND, "the clip has no sound");
    }
    return (track >= 0 && track < count) ||
           VSP_FAIL(error, VSP_ERROR_NOT_FOUND, "the clip has no audio track %d; its tracks are 0 to %d",
                    track, count - 1);
}
