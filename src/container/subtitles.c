#include "container/subtitles.h"

#include "base/buffer.h"
#include "container/text.h"

enum {
    MAX_TRACKS = 64
};

static bool find_syntax(vsp_bytes codec_id, vsp_cue_syntax *syntax) {
    static const struct {
        const char *id;
        vsp_cue_syntax syntax;
    } CODECS[] = {{"D_WEBVTT/SUBTITLES", VSP_CUE_WEBM}, {"D_WEBVTT/CAPTIONS", VSP_CUE_WEBM},
                  {"S_TEXT/WEBVTT", VSP_CUE_BARE},      {"S_TEXT/UTF8", VSP_CUE_BARE},
                  {"S_TEXT/ASCII", VSP_CUE_BARE},       {"S_TEXT/ASS", VSP_CUE_SCRIPT},
                  {"S_TEXT/SSA", VSP_CUE_SCRIPT}};
    for (int at = 0; at < VSP_COUNT_OF(CODECS); at++) {
        if (vsp_text_equals(codec_id, CODECS[at].id)) {
            *syntax = CODECS[at].syntax;
            return true;
        }
    }
    return false;
}

bool vsp_subtitles_add_track(vsp_document *document, const vsp_indexer *indexer,
                             const vsp_track_entry *entry) {
    vsp_cue_lists *tracks = &document->subtitles;
    if (entry->is_disabled || vsp_cue_lists_find(tracks, entry->number)) {
        return true; /* A live stream repeats its headers. */
    }
    vsp_cue_list list = {.number = entry->number,
                         .default_duration_ns = entry->default_duration_ns,
                         .language = vsp_track_language(entry),
                         .name = entry->name,
                         .is_default = !entry->is_not_default,
                         .is_forced = entry->is_forced};
    const char *fault = !find_syntax(entry->codec_id, &list.syntax) ? "is not WebVTT, SRT or ASS text"
                        : entry->encoded              ? "is encrypted, or compressed by the container"
                        : tracks->count == MAX_TRACKS ? "is past the limit of 64"
                                                      : NULL;
    if (fault) {
        vsp_note_left_out(&document->left_out_subtitles, entry, fault);
        return true;
    }
    vsp_cue_list *lists =
        vsp_indexer_grow(indexer, tracks->lists, &tracks->capacity, tracks->count, sizeof list);
    if (lists) {
        tracks->lists = lists;
        lists[tracks->count++] = list;
    }
    return lists != NULL;
}

/* In one allocation, which starts with the language. */
static bool copy_labels(vsp_subtitle_track *track, const vsp_cue_list *list, const vsp_indexer *indexer) {
    size_t language_bytes = vsp_text_copy_valid(list->language, NULL);
    char *text = vsp_indexer_allocate(indexer, language_bytes + vsp_text_copy_valid(list->name, NULL), 1);
    if (!text) {
        return false;
    }
    vsp_text_copy_valid(list->language, text);
    vsp_text_copy_valid(list->name, text + language_bytes);
    track->language = text;
    track->name = text + language_bytes;
    return true;
}

bool vsp_subtitles_build(vsp_index *index, const vsp_document *document, const vsp_indexer *indexer) {
    const vsp_left_out *left_out = &document->left_out_subtitles;
    if (left_out->fault) {
        char name[VSP_CODEC_NAME_BYTES];
        vsp_log_warn(indexer->log, "a subtitle track (%s) %s; the clip plays without it",
                     vsp_text_printable(left_out->codec_id, name, sizeof name), left_out->fault);
    }
    size_t count = document->subtitles.count;
    if (count == 0) {
        return true;
    }
    vsp_subtitle_track *tracks = vsp_indexer_allocate(indexer, count, sizeof *tracks);
    index->info.subtitle_tracks = tracks;
    index->subtitle_offers = vsp_indexer_allocate(indexer, count, sizeof *index->subtitle_offers);
    if (!tracks || !index->subtitle_offers) {
        return false;
    }
    index->info.subtitle_track_count = (int32_t)count;
    for (size_t at = 0; at < count; at++) {
        vsp_cue_list *list = &document->subtitles.lists[at];
        if (!copy_labels(&tracks[at], list, indexer) ||
            !vsp_cue_list_settle(list, indexer, index, &tracks[at])) {
            return false;
        }
        tracks[at].is_default = list->is_default;
        index->subtitle_offers[at] =
            (vsp_subtitle_offer){vsp_language_of(tracks[at].language), list->is_forced};
    }
    return true;
}

void vsp_subtitles_free(vsp_index *index, vsp_heap *heap) {
    for (int32_t at = 0; at < index->info.subtitle_track_count; at++) {
        vsp_free(heap, (void *)index->info.subtitle_tracks[at].language);
        vsp_free(heap, (void *)index->info.subtitle_tracks[at].cues);
    }
    vsp_free(heap, (void *)index->info.subtitle_tracks);
    vsp_free(heap, index->subtitle_offers);
}
