#include <vsprite/private/language.h>

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/language_tables.h"

/* The value of the key that is made of three parts, which ends at a space or the row's end; or NULL. */
static const char *look_up(const char *const *table, const char *first, const char *joint,
                           const char *second) {
    char key[2 * VSP_TAG_BYTES];
    int length = snprintf(key, sizeof key, " %s%s%s:", first, joint, second);
    for (; *table; table++) {
        const char *found = strstr(*table, key);
        if (found) {
            return found + length;
        }
    }
    return NULL;
}

/* Replaces the longest start that has an alias: "ger-ch" gives "de-ch", and "no-bok" gives "nb". */
static void replace_alias(char tag[VSP_TAG_BYTES]) {
    char start[VSP_TAG_BYTES];
    memcpy(start, tag, sizeof start);
    for (char *end = start + strlen(start); end; end = strrchr(start, '-')) {
        *end = '\0';
        const char *alias = look_up(ALIASES, start, "", "");
        if (alias) {
            memcpy(start, tag, sizeof start);
            snprintf(tag, VSP_TAG_BYTES, "%.*s%s", (int)strcspn(alias, " "), alias, end);
            return;
        }
    }
}

/* Subtags are told apart by their form. Variants count only in the whole tag, as does all after a singleton.
 */
static void read_subtags(vsp_language *language, const char *rest) {
    for (size_t length; (length = strcspn(rest, "- ")) > 1; rest += length + (rest[length] == '-')) {
        bool is_number = rest[0] >= '0' && rest[0] <= '9';
        char *field = !language->language[0] || (length == 3 && !is_number) ? language->language
                      : length <= 3                                         ? language->region
                      : length == 4 && !is_number                           ? language->script
                                                                            : NULL;
        if (field) {
            snprintf(field, VSP_SUBTAG_BYTES, "%.*s", (int)length, rest);
        }
    }
}

vsp_language vsp_language_of(const char *tag) {
    vsp_language language = {0};
    tag += strspn(tag, " \t");
    size_t length = strcspn(tag, ".@: \t\r\n");
    for (size_t at = 0; at < length && at < VSP_TAG_BYTES - 1; at++) {
        bool is_capital = tag[at] >= 'A' && tag[at] <= 'Z';
        language.tag[at] = (char)(tag[at] == '_' ? '-' : is_capital ? tag[at] - 'A' + 'a' : tag[at]);
    }
    replace_alias(language.tag);
    read_subtags(&language, language.tag);
    const char *likely =
        look_up(LIKELY, language.language, "-", language.script[0] ? language.script : language.region);
    likely = likely ? likely : look_up(LIKELY, language.language, "", "");
    if (likely) {
        read_subtags(&language, likely);
        language.language[0] = '\0';
        read_subtags(&language, language.tag); /* What was given prevails. */
    }
    return language;
}

static bool is_in(const char *const *table, const vsp_language *language) {
    return look_up(table, language->language, "-", language->region) != NULL;
}

static bool is_paradigm(const vsp_language *language) {
    return is_in(PARADIGMS, language) ||
           !strcmp(language->region, vsp_language_of(language->language).region);
}

/* Another script is no bar: speech has none, and text in it is better than no text. */
int32_t vsp_language_distance(const vsp_language *wanted, const vsp_language *offered) {
    bool is_same = wanted->language[0] ? !strcmp(wanted->language, offered->language)
                                       : !strcmp(wanted->tag, offered->tag); /* Such as "x-elvish". */
    const char *kin = is_same ? "0" : look_up(KIN, wanted->language, ">", offered->language);
    if (!kin) {
        return VSP_OTHER_LANGUAGE;
    }
    bool is_abroad = strcmp(wanted->region, offered->region) != 0;
    /* Each outweighs all that follow it. */
    const bool differences[] = {strcmp(wanted->script, offered->script) != 0,
                                is_in(CLUSTERS, wanted) != is_in(CLUSTERS, offered), is_abroad,
                                is_abroad && !is_paradigm(offered), strcmp(wanted->tag, offered->tag) != 0};
    int32_t distance = (int32_t)strtol(kin, NULL, 10);
    for (size_t at = 0; at < sizeof differences / sizeof differences[0]; at++) {
        distance = 2 * distance + differences[at];
    }
    return distance;
}
