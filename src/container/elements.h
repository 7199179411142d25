/* The Matroska elements that the index reads. All others are skipped. */
#ifndef VSP_CONTAINER_ELEMENTS_H
#define VSP_CONTAINER_ELEMENTS_H

/* ELEMENT(name, ID, parent, kind). A MASTER holds elements, a BLOCK frames, and a VALUE a number or bytes. */
#define VSP_ELEMENTS(ELEMENT)                                                                                \
    ELEMENT(HEADER, 0x1A45DFA3, ROOT, MASTER)                                                                \
    ELEMENT(DOC_TYPE, 0x4282, HEADER, VALUE)                                                                 \
    ELEMENT(SEGMENT, 0x18538067, ROOT, MASTER)                                                               \
    ELEMENT(INFO, 0x1549A966, SEGMENT, MASTER)                                                               \
    ELEMENT(TIMECODE_SCALE, 0x2AD7B1, INFO, VALUE)                                                           \
    ELEMENT(TRACKS, 0x1654AE6B, SEGMENT, MASTER)                                                             \
    ELEMENT(TRACK, 0xAE, TRACKS, MASTER)                                                                     \
    ELEMENT(TRACK_NUMBER, 0xD7, TRACK, VALUE)                                                                \
    ELEMENT(TRACK_TYPE, 0x83, TRACK, VALUE)                                                                  \
    ELEMENT(CODEC_ID, 0x86, TRACK, VALUE)                                                                    \
    ELEMENT(DEFAULT_DURATION, 0x23E383, TRACK, VALUE)                                                        \
    ELEMENT(TRACK_NAME, 0x536E, TRACK, VALUE)                                                                \
    ELEMENT(LANGUAGE, 0x22B59C, TRACK, VALUE)                                                                \
    ELEMENT(LANGUAGE_BCP47, 0x22B59D, TRACK, VALUE)                                                          \
    ELEMENT(FLAG_ENABLED, 0xB9, TRACK, VALUE)                                                                \
    ELEMENT(FLAG_DEFAULT, 0x88, TRACK, VALUE)                                                                \
    ELEMENT(FLAG_FORCED, 0x55AA, TRACK, VALUE)                                                               \
    ELEMENT(CODEC_PRIVATE, 0x63A2, TRACK, VALUE)                                                             \
    ELEMENT(CODEC_DELAY, 0x56AA, TRACK, VALUE)                                                               \
    ELEMENT(SEEK_PREROLL, 0x56BB, TRACK, VALUE)                                                              \
    ELEMENT(ENCODINGS, 0x6D80, TRACK, MASTER)                                                                \
    ELEMENT(ENCODING, 0x6240, ENCODINGS, MASTER)                                                             \
    ELEMENT(ENCODING_TYPE, 0x5033, ENCODING, VALUE)                                                          \
    ELEMENT(ENCRYPTION, 0x5035, ENCODING, VALUE)                                                             \
    ELEMENT(VIDEO, 0xE0, TRACK, MASTER)                                                                      \
    ELEMENT(PIXEL_WIDTH, 0xB0, VIDEO, VALUE)                                                                 \
    ELEMENT(PIXEL_HEIGHT, 0xBA, VIDEO, VALUE)                                                                \
    ELEMENT(CROP_BOTTOM, 0x54AA, VIDEO, VALUE)                                                               \
    ELEMENT(CROP_TOP, 0x54BB, VIDEO, VALUE)                                                                  \
    ELEMENT(CROP_LEFT, 0x54CC, VIDEO, VALUE)                                                                 \
    ELEMENT(CROP_RIGHT, 0x54DD, VIDEO, VALUE)                                                                \
    ELEMENT(DISPLAY_WIDTH, 0x54B0, VIDEO, VALUE)                                                             \
    ELEMENT(DISPLAY_HEIGHT, 0x54BA, VIDEO, VALUE)                                                            \
    ELEMENT(DISPLAY_UNIT, 0x54B2, VIDEO, VALUE)                                                              \
    ELEMENT(PROJECTION, 0x7670, VIDEO, MASTER)                                                               \
    ELEMENT(PROJECTION_TYPE, 0x7671, PROJECTION, VALUE)                                                      \
    ELEMENT(POSE_YAW, 0x7673, PROJECTION, VALUE)                                                             \
    ELEMENT(POSE_PITCH, 0x7674, PROJECTION, VALUE)                                                           \
    ELEMENT(POSE_ROLL, 0x7675, PROJECTION, VALUE)                                                            \
    ELEMENT(COLOUR, 0x55B0, VIDEO, MASTER)                                                                   \
    ELEMENT(MATRIX, 0x55B1, COLOUR, VALUE)                                                                   \
    ELEMENT(SITING_X, 0x55B7, COLOUR, VALUE)                                                                 \
    ELEMENT(SITING_Y, 0x55B8, COLOUR, VALUE)                                                                 \
    ELEMENT(RANGE, 0x55B9, COLOUR, VALUE)                                                                    \
    ELEMENT(CLUSTER, 0x1F43B675, SEGMENT, MASTER)                                                            \
    ELEMENT(TIMECODE, 0xE7, CLUSTER, VALUE)                                                                  \
    ELEMENT(SIMPLE_BLOCK, 0xA3, CLUSTER, BLOCK)                                                              \
    ELEMENT(BLOCK_GROUP, 0xA0, CLUSTER, MASTER)                                                              \
    ELEMENT(BLOCK, 0xA1, BLOCK_GROUP, BLOCK)                                                                 \
    ELEMENT(BLOCK_DURATION, 0x9B, BLOCK_GROUP, VALUE)                                                        \
    ELEMENT(DISCARD_PADDING, 0x75A2, BLOCK_GROUP, VALUE)                                                     \
    ELEMENT(ADDITIONS, 0x75A1, BLOCK_GROUP, MASTER)                                                          \
    ELEMENT(MORE, 0xA6, ADDITIONS, MASTER)                                                                   \
    ELEMENT(ADDITION_ID, 0xEE, MORE, VALUE)                                                                  \
    ELEMENT(ADDITION, 0xA5, MORE, VALUE)                                                                     \
    ELEMENT(CHAPTERS, 0x1043A770, SEGMENT, MASTER)                                                           \
    ELEMENT(EDITION, 0x45B9, CHAPTERS, MASTER)                                                               \
    ELEMENT(CHAPTER, 0xB6, EDITION, MASTER)                                                                  \
    ELEMENT(CHAPTER_START, 0x91, CHAPTER, VALUE)                                                             \
    ELEMENT(CHAPTER_END, 0x92, CHAPTER, VALUE)                                                               \
    ELEMENT(CHAPTER_DISPLAY, 0x80, CHAPTER, MASTER)                                                          \
    ELEMENT(CHAPTER_NAME, 0x85, CHAPTER_DISPLAY, VALUE)                                                      \
    ELEMENT(TAGS, 0x1254C367, SEGMENT, MASTER)                                                               \
    ELEMENT(TAG, 0x7373, TAGS, MASTER)                                                                       \
    ELEMENT(TARGETS, 0x63C0, TAG, MASTER)                                                                    \
    ELEMENT(TARGET_CHAPTER, 0x63C4, TARGETS, VALUE)                                                          \
    ELEMENT(TARGET_TRACK, 0x63C5, TARGETS, VALUE)                                                            \
    ELEMENT(TARGET_ATTACHMENT, 0x63C6, TARGETS, VALUE)                                                       \
    ELEMENT(TARGET_EDITION, 0x63C9, TARGETS, VALUE)                                                          \
    ELEMENT(SIMPLE_TAG, 0x67C8, TAG, MASTER)                                                                 \
    ELEMENT(TAG_NAME, 0x45A3, SIMPLE_TAG, VALUE)                                                             \
    ELEMENT(TAG_STRING, 0x4487, SIMPLE_TAG, VALUE)

#define VSP_ELEMENT_ID(name, id, parent, kind) VSP_ID_##name = (id),
enum {
    VSP_ELEMENTS(VSP_ELEMENT_ID) VSP_ID_ROOT = 0
};

#endif
