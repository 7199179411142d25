/* Language tags, and how near one is to another, after the language matching of Unicode's LDML. */
#ifndef VSPRITE_PRIVATE_LANGUAGE_H
#define VSPRITE_PRIVATE_LANGUAGE_H

#include <vsprite/vsprite.h>

enum {
    VSP_TAG_BYTES = 64,
    VSP_SUBTAG_BYTES = 9,
    VSP_OTHER_LANGUAGE = INT32_MAX
};

/** In lower case and in its preferred form, with the script and region that are likely where it has none. */
typedef struct vsp_language {
    char tag[VSP_TAG_BYTES]; /* With only what was given. */
    char language[VSP_SUBTAG_BYTES], script[VSP_SUBTAG_BYTES], region[VSP_SUBTAG_BYTES];
} vsp_language;

/** Takes BCP 47, the codes of ISO 639-2, and POSIX locales such as "pt_BR.UTF-8". */
VSP_API vsp_language vsp_language_of(const char *tag);

/** From 0, for the same tag, to VSP_OTHER_LANGUAGE for one that will not do. */
VSP_API int32_t vsp_language_distance(const vsp_language *wanted, const vsp_language *offered);

#endif
