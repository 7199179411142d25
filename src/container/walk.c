#include "container/walk.h"

#include "base/numbers.h"
#include "container/elements.h"
#include "container/parser.h"

#include <inttypes.h>

enum {
    /* libwebm follows 25 chapters or tags within each other, which start at the fourth level. */
    MAX_DEPTH = 28,
    /* libwebm keeps a record of each element entered until its cluster ends. Restarting it frees them. */
    RECORDS_BEFORE_RESTART = 256,
    MAX_RECORDS_IN_CLUSTER = 4096,
    /* A track number of one byte, a timecode and flags. */
    EMPTY_BLOCK_BYTES = 4,
    /* A frame with alpha takes up to eight, and its sound a few more. */
    ELEMENTS_PER_FRAME = 12,
    SPARE_ELEMENTS = 1 << 19,
    ID_CRC = 0xBF
};

typedef enum element_kind {
    KIND_FOREIGN,
    KIND_MASTER,
    KIND_BLOCK,
    KIND_VALUE
} element_kind;

typedef struct element_rule {
    uint32_t parent;
    element_kind kind;
} element_rule;

typedef struct level {
    uint32_t id;
    bool sized;
    bool muted;   /* A chapter or tag within another, which the visitor does not hear of. */
    uint64_t end; /* Its parent's, if it has no size. */
} level;

typedef enum walk_state {
    WALK_GOING, /* If the parser is halted in this state, it restarts at `position`. */
    WALK_DAMAGED,
    WALK_CUT,
    WALK_ENDED,
    WALK_FAILED
} walk_state;

typedef struct walker {
    const vsp_indexer *indexer;
    vsp_bytes file;
    const vsp_visitor *visitor;
    vsp_walk_faults *faults;
    walk_state state;
    size_t position;    /* Everything before it has been visited. */
    size_t search_from; /* No search for a way past damage goes over the same bytes twice. */
    uint64_t metadata_bytes;
    uint64_t element_count;
    size_t records;
    int depth;
    level levels[MAX_DEPTH + 1]; /* The first is the file itself. */
} walker;

static element_rule rule_for(uint32_t id) {
#define RULE(name, number, parent, kind)                                                                     \
    case number:                                                                                             \
        return (element_rule){VSP_ID_##parent, KIND_##kind};
    switch (id) {
        VSP_ELEMENTS(RULE) /* NOLINT(bugprone-branch-clone): siblings have the same rule. */
    default:
        return (element_rule){VSP_ID_ROOT, KIND_FOREIGN};
    }
#undef RULE
}

static bool holds_frames(uint32_t id) {
    return id == VSP_ID_SEGMENT || id == VSP_ID_CLUSTER;
}

static vsp_parser_step halt(walker *walk, walk_state state) {
    walk->state = state;
    return VSP_PARSER_HALT;
}

static vsp_parser_step fail_nesting(walker *walk) {
    int32_t limit = walk->indexer->limits->max_nesting;
    vsp_error_set(walk->indexer->error, VSP_ERROR_LIMIT,
                  "its elements are nested deeper than the limit of %" PRId32 "; remux the clip%s",
                  VSP_MIN(limit, MAX_DEPTH), limit < MAX_DEPTH ? ", or raise max_nesting" : "");
    return halt(walk, WALK_FAILED);
}

static bool count_metadata(walker *walk, uint64_t size_bytes) {
    int32_t limit = walk->indexer->limits->max_metadata_bytes;
    walk->metadata_bytes += size_bytes;
    return walk->metadata_bytes <= (uint64_t)limit ||
           VSP_FAIL(walk->indexer->error, VSP_ERROR_LIMIT,
                    "its tags, chapters and other metadata are over the limit of %" PRId32
                    " bytes; remove some, or raise max_metadata_bytes",
                    limit);
}

/* Without this, a large file of nothing but tiny elements would take a minute to open. */
static bool count_element(walker *walk) {
    int32_t max_frames = walk->indexer->limits->max_frames;
    uint64_t limit = (uint64_t)max_frames * ELEMENTS_PER_FRAME + SPARE_ELEMENTS + walk->metadata_bytes / 2;
    return ++walk->element_count <= limit ||
           VSP_FAIL(walk->indexer->error, VSP_ERROR_LIMIT,
                    "it has more elements than the limit of %" PRId32
                    " frames allows; remux the clip without its other tracks, or raise max_frames",
                    max_frames);
}

static bool starts_another_file(const walker *walk) {
    return vsp_index_sniff(walk->file.data + walk->position, walk->file.size_bytes - walk->position, NULL);
}

/* Leaves the elements that end here. Returns whether the walk goes on. */
static bool leave_finished(walker *walk) {
    while (walk->levels[walk->depth].end <= walk->position) {
        const level *finished = &walk->levels[walk->depth--];
        if (!finished->muted && !walk->visitor->leave(walk->visitor->user, finished->id)) {
            walk->state = WALK_FAILED;
            return false;
        }
        if (finished->id == VSP_ID_SEGMENT) {
            walk->faults->chained = starts_another_file(walk);
            walk->state = WALK_ENDED;
            return false;
        }
    }
    return true;
}

static vsp_parser_step enter(walker *walk, uint32_t id, size_t body, uint64_t size_bytes) {
    const level *parent = &walk->levels[walk->depth];
    bool metadata = !holds_frames(id) && (parent->id == VSP_ID_SEGMENT || parent->id == VSP_ID_ROOT);
    if (metadata && !count_metadata(walk, size_bytes)) {
        return halt(walk, WALK_FAILED);
    }
    if (++walk->records > MAX_RECORDS_IN_CLUSTER && walk->depth > 2 && walk->levels[2].id == VSP_ID_CLUSTER) {
        return halt(walk, WALK_DAMAGED);
    }
    /* A muxer that was stopped before it could fill in the segment's size may have left it 0. */
    bool unfinished = id == VSP_ID_SEGMENT && size_bytes == 0;
    bool sized = size_bytes != VSP_UNKNOWN_SIZE && !unfinished;
    level entered = {id, sized, parent->muted || id == parent->id, sized ? body + size_bytes : parent->end};
    walk->levels[++walk->depth] = entered;
    walk->position = body;
    if (!entered.muted) {
        walk->visitor->enter(walk->visitor->user, id);
    }
    if (unfinished) {
        return VSP_PARSER_HALT;
    }
    return size_bytes == 0 ? VSP_PARSER_SKIP : VSP_PARSER_ENTER;
}

static bool on_frame(void *user, uint64_t track, int timecode, size_t position, uint64_t size_bytes) {
    walker *walk = user;
    uint64_t end = walk->levels[walk->depth].end;
    if (position > end || size_bytes > end - position || size_bytes > INT32_MAX) {
        walk->state = WALK_DAMAGED;
        return false;
    }
    vsp_bytes frame = {walk->file.data + position, (size_t)size_bytes};
    walk->visitor->frame(walk->visitor->user, track, timecode, frame);
    walk->position = position + frame.size_bytes;
    return true;
}

/* libwebm would reject a block with no data, whose additions still count. */
static vsp_parser_step enter_block(walker *walk, uint32_t id, size_t body, uint64_t size_bytes) {
    vsp_parser_step step = enter(walk, id, body, size_bytes);
    if (step != VSP_PARSER_ENTER || size_bytes != EMPTY_BLOCK_BYTES) {
        return step;
    }
    on_frame(walk, walk->file.data[body] & 0x7F, 0, body + EMPTY_BLOCK_BYTES, 0);
    return VSP_PARSER_SKIP;
}

static vsp_parser_step visit(walker *walk, uint32_t id, element_kind kind, size_t body, uint64_t size_bytes) {
    const level *parent = &walk->levels[walk->depth];
    bool between_blocks = holds_frames(parent->id);
    if (walk->depth >= VSP_MIN(walk->indexer->limits->max_nesting, MAX_DEPTH)) {
        return fail_nesting(walk);
    }
    if (between_blocks && walk->records > RECORDS_BEFORE_RESTART) {
        return VSP_PARSER_HALT;
    }
    if (kind == KIND_MASTER) {
        return enter(walk, id, body, size_bytes);
    }
    if (kind == KIND_BLOCK) {
        return enter_block(walk, id, body, size_bytes);
    }
    walk->position = body + (size_t)size_bytes;
    if (kind == KIND_VALUE && !parent->muted) {
        walk->visitor->value(walk->visitor->user, id,
                             (vsp_bytes){walk->file.data + body, (size_t)size_bytes});
    }
    /* In a parent of unknown size, libwebm takes any element that it does not know, even a checksum, for
     * the end of that parent. A restart puts it back inside. */
    return kind == KIND_FOREIGN && between_blocks ? VSP_PARSER_HALT : VSP_PARSER_SKIP;
}

static vsp_parser_step on_element(void *user, uint32_t id, size_t body, uint64_t size_bytes) {
    walker *walk = user;
    if (!leave_finished(walk)) {
        return VSP_PARSER_HALT;
    }
    if (!count_element(walk)) {
        return halt(walk, WALK_FAILED);
    }
    if (id == VSP_ID_HEADER && walk->depth > 0) {
        walk->faults->chained = true;
        return halt(walk, WALK_ENDED);
    }
    element_rule rule = rule_for(id);
    const level *parent = &walk->levels[walk->depth];
    if (rule.parent == VSP_ID_SEGMENT && parent->id == VSP_ID_CLUSTER && !parent->sized) {
        parent = &walk->levels[--walk->depth];
    }
    bool recursive = id == parent->id && (id == VSP_ID_CHAPTER || id == VSP_ID_SIMPLE_TAG);
    if (rule.kind != KIND_FOREIGN && rule.parent != parent->id && !recursive) {
        if (rule.kind != KIND_VALUE) {
            return halt(walk, WALK_DAMAGED);
        }
        rule.kind = KIND_FOREIGN;
    }
    bool sized = size_bytes != VSP_UNKNOWN_SIZE;
    if (sized ? body + size_bytes > parent->end : !holds_frames(id) || body > parent->end) {
        return halt(walk, WALK_DAMAGED);
    }
    if (!holds_frames(id) && body + size_bytes > walk->file.size_bytes) {
        return halt(walk, WALK_CUT);
    }
    return visit(walk, id, rule.kind, body, size_bytes);
}

/* The ID of the cluster, tags or chapters that seem to start at `position`, or 0. */
static uint32_t landmark_at(vsp_bytes file, size_t position) {
    const uint8_t *bytes = file.data + position;
    uint32_t id = (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
    if (id != VSP_ID_CLUSTER && id != VSP_ID_TAGS && id != VSP_ID_CHAPTERS) {
        return 0;
    }
    size_t child = 5;
    for (unsigned marker = 0x80; marker > 1 && !(bytes[4] & marker); marker >>= 1) {
        child++;
    }
    int expected =
        id == VSP_ID_CLUSTER ? VSP_ID_TIMECODE : (id == VSP_ID_TAGS ? VSP_ID_TAG : VSP_ID_EDITION) >> 8;
    return child < file.size_bytes - position && (bytes[child] == expected || bytes[child] == ID_CRC) ? id
                                                                                                      : 0;
}

/* Moves to the next landmark of the segment, if there is one. */
static bool pass_damage(walker *walk) {
    bool in_segment = walk->depth > 0 && walk->levels[1].id == VSP_ID_SEGMENT;
    size_t end = in_segment ? (size_t)VSP_MIN(walk->levels[1].end, walk->file.size_bytes) : 0;
    size_t position = VSP_MAX(walk->position, walk->search_from);
    while (position + 5 < end && !landmark_at(walk->file, position)) {
        position++;
    }
    bool found = position + 5 < end;
    if ((found || walk->state == WALK_DAMAGED) && !walk->faults->damaged) {
        walk->faults->damaged = true;
        walk->faults->damage_position = walk->position;
    }
    walk->faults->truncated = !found || landmark_at(walk->file, position) != VSP_ID_CLUSTER;
    if (found) {
        walk->visitor->gap(walk->visitor->user);
        walk->state = WALK_GOING;
        walk->depth = 1;
        walk->position = position;
        walk->search_from = position + 1;
    }
    return found;
}

static walk_state state_when_stuck(const walker *walk) {
    enum {
        LONGEST_HEADER_BYTES = 12
    };
    size_t left_bytes = walk->file.size_bytes - walk->position;
    uint64_t end = walk->levels[walk->depth].end;
    if (left_bytes == 0 && end == UINT64_MAX && walk->depth > 0) {
        return WALK_ENDED;
    }
    return left_bytes < LONGEST_HEADER_BYTES && end > walk->file.size_bytes ? WALK_CUT : WALK_DAMAGED;
}

static bool on_halt(void *user, vsp_parser_halt why, size_t *position) {
    walker *walk = user;
    if (why == VSP_PARSER_TOO_DEEP) {
        fail_nesting(walk);
    } else if (why == VSP_PARSER_STUCK && leave_finished(walk)) {
        walk->state = state_when_stuck(walk);
    }
    if (walk->state == WALK_DAMAGED || walk->state == WALK_CUT) {
        pass_damage(walk);
    }
    walk->records = 0;
    *position = walk->position;
    return walk->state == WALK_GOING;
}

bool vsp_walk(const vsp_indexer *indexer, vsp_bytes file, const vsp_visitor *visitor,
              vsp_walk_faults *faults) {
    *faults = (vsp_walk_faults){0};
    walker walk = {.indexer = indexer, .file = file, .visitor = visitor, .faults = faults};
    walk.levels[0] = (level){.id = VSP_ID_ROOT, .end = UINT64_MAX};
    vsp_parser_listener listener = {on_element, on_frame, on_halt, &walk};
    if (!vsp_parser_run(file.data, file.size_bytes, &listener)) {
        return VSP_FAIL_MEMORY(indexer->error, "the WebM parser");
    }
    return walk.state != WALK_FAILED;
}
