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
    LONGEST_HEADER_BYTES = 12,
    ID_CRC = 0xBF,
    ID_VOID = 0xEC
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
    vsp_scan_buffer *buffer;
    vsp_walk_scope scope;
    const vsp_visitor *visitor;
    vsp_walk_findings *findings;
    walk_state state;
    uint64_t position;    /* Everything before it has been visited. */
    uint64_t search_from; /* No search for a way past damage goes over the same bytes twice. */
    /* The body of the block, value or metadata that the walk is in, and its place in the file. */
    const uint8_t *body;
    uint64_t body_position;
    uint64_t void_bytes; /* Of the last element, if that was a Void. */
    uint64_t metadata_bytes;
    uint64_t element_count;
    size_t records;
    int depth;
    level levels[MAX_DEPTH + 1]; /* The first is the file itself. */
} walker;

uint64_t vsp_value_number(vsp_bytes value) {
    uint64_t number = 0;
    for (size_t i = 0; i < value.size_bytes && value.size_bytes <= sizeof number; i++) {
        number = number << 8 | value.data[i];
    }
    return number;
}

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

static bool on_read(void *user, uint64_t position, uint8_t *buffer, size_t size_bytes) {
    walker *walk = user;
    if (!vsp_scan_buffer_copy(walk->buffer, position, buffer, size_bytes)) {
        walk->state = WALK_FAILED;
    }
    return walk->state != WALK_FAILED;
}

static vsp_bytes bytes_at(const walker *walk, uint64_t position, uint64_t size_bytes) {
    return (vsp_bytes){walk->body + (position - walk->body_position), (size_t)size_bytes};
}

static void end_segment(walker *walk) {
    uint8_t next[4];
    size_t size_bytes = (size_t)VSP_MIN(sizeof next, walk->buffer->file_bytes - walk->position);
    walk->state = WALK_ENDED;
    walk->findings->chained =
        on_read(walk, walk->position, next, size_bytes) && vsp_index_sniff(next, size_bytes, NULL);
}

/* Leaves the elements that end here. Returns whether the walk goes on. */
static bool leave_finished(walker *walk) {
    while (walk->levels[walk->depth].end <= walk->position) {
        const level *finished = &walk->levels[walk->depth--];
        if (!finished->muted && !walk->visitor->leave(walk->visitor->user, finished->id, finished->end)) {
            walk->state = WALK_FAILED;
            return false;
        }
        if (finished->id == VSP_ID_SEGMENT) {
            end_segment(walk);
            return false;
        }
    }
    return true;
}

/* Has the buffer hold what will be visited of a child of the file, the segment or a cluster. */
static bool fetch(walker *walk, uint32_t id, element_kind kind, uint64_t body, uint64_t size_bytes) {
    walk->body_position = body;
    if (kind == KIND_FOREIGN || holds_frames(id)) {
        walk->body = vsp_scan_buffer_move(walk->buffer, holds_frames(id) ? body : body + size_bytes, 0);
    } else if (walk->levels[walk->depth].id == VSP_ID_CLUSTER) {
        walk->body = vsp_scan_buffer_move(walk->buffer, body, size_bytes);
    } else {
        walk->body =
            count_metadata(walk, size_bytes) ? vsp_scan_buffer_keep(walk->buffer, body, size_bytes) : NULL;
    }
    return walk->body != NULL;
}

static vsp_parser_step enter(walker *walk, uint32_t id, uint64_t body, uint64_t size_bytes) {
    const level *parent = &walk->levels[walk->depth];
    if (++walk->records > MAX_RECORDS_IN_CLUSTER && walk->depth > 2 && walk->levels[2].id == VSP_ID_CLUSTER) {
        return halt(walk, WALK_DAMAGED);
    }
    /* A muxer that was stopped before it could fill in the segment's size may have left it 0. */
    bool unfinished = id == VSP_ID_SEGMENT && size_bytes == 0;
    bool sized = size_bytes != VSP_UNKNOWN_SIZE && !unfinished;
    level entered = {id, sized, parent->muted || id == parent->id, sized ? body + size_bytes : parent->end};
    walk->levels[++walk->depth] = entered;
    if (!entered.muted) {
        walk->visitor->enter(walk->visitor->user, id, walk->position);
    }
    walk->position = body;
    if (unfinished) {
        return VSP_PARSER_HALT;
    }
    return size_bytes == 0 ? VSP_PARSER_SKIP : VSP_PARSER_ENTER;
}

static bool on_frame(void *user, uint64_t track, int timecode, uint64_t position, uint64_t size_bytes) {
    walker *walk = user;
    uint64_t end = walk->levels[walk->depth].end;
    bool in_block = rule_for(walk->levels[walk->depth].id).kind == KIND_BLOCK;
    if (!in_block || position > end || size_bytes > end - position || size_bytes > INT32_MAX) {
        walk->state = WALK_DAMAGED;
        return false;
    }
    walk->visitor->frame(walk->visitor->user, track, timecode, bytes_at(walk, position, size_bytes));
    walk->position = position + size_bytes;
    return true;
}

/* libwebm would reject a block with no data, whose additions still count. */
static vsp_parser_step enter_block(walker *walk, uint32_t id, uint64_t body, uint64_t size_bytes) {
    vsp_parser_step step = enter(walk, id, body, size_bytes);
    if (step != VSP_PARSER_ENTER || size_bytes != EMPTY_BLOCK_BYTES) {
        return step;
    }
    on_frame(walk, bytes_at(walk, body, 1).data[0] & 0x7F, 0, body + EMPTY_BLOCK_BYTES, 0);
    return VSP_PARSER_SKIP;
}

static vsp_parser_step visit(walker *walk, uint32_t id, element_kind kind, uint64_t body,
                             uint64_t size_bytes) {
    const level *parent = &walk->levels[walk->depth];
    bool between_blocks = holds_frames(parent->id);
    if (walk->depth >= VSP_MIN(walk->indexer->limits->max_nesting, MAX_DEPTH)) {
        return fail_nesting(walk);
    }
    if (between_blocks && walk->records > RECORDS_BEFORE_RESTART) {
        return VSP_PARSER_HALT;
    }
    if (id == VSP_ID_CLUSTER && walk->scope == VSP_WALK_HEAD) {
        walk->findings->first_cluster = walk->position;
        walk->findings->segment_end = parent->end;
        walk->findings->void_bytes = walk->void_bytes;
        return halt(walk, WALK_ENDED);
    }
    walk->void_bytes = id == ID_VOID ? size_bytes : 0;
    if ((between_blocks || walk->depth == 0) && !fetch(walk, id, kind, body, size_bytes)) {
        return halt(walk, WALK_FAILED);
    }
    if (kind == KIND_MASTER) {
        return enter(walk, id, body, size_bytes);
    }
    if (kind == KIND_BLOCK) {
        return enter_block(walk, id, body, size_bytes);
    }
    walk->position = body + size_bytes;
    if (kind == KIND_VALUE && !parent->muted) {
        walk->visitor->value(walk->visitor->user, id, bytes_at(walk, body, size_bytes));
    }
    /* In a parent of unknown size, libwebm takes any element that it does not know, even a checksum, for
     * the end of that parent. A restart puts it back inside. */
    return kind == KIND_FOREIGN && between_blocks ? VSP_PARSER_HALT : VSP_PARSER_SKIP;
}

static vsp_parser_step on_element(void *user, uint32_t id, uint64_t body, uint64_t size_bytes) {
    walker *walk = user;
    if (!leave_finished(walk)) {
        return VSP_PARSER_HALT;
    }
    if (!count_element(walk)) {
        return halt(walk, WALK_FAILED);
    }
    if (id == VSP_ID_HEADER && walk->depth > 0) {
        walk->findings->chained = true;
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
    if (!holds_frames(id) && body + size_bytes > walk->buffer->file_bytes) {
        return halt(walk, WALK_CUT);
    }
    return visit(walk, id, rule.kind, body, size_bytes);
}

/* The ID of the cluster, tags or chapters that seem to start at `position`, or 0. */
static uint32_t landmark_at(walker *walk, uint64_t position) {
    const uint8_t *bytes = vsp_scan_buffer_move(walk->buffer, position, 0);
    if (!bytes) {
        walk->state = WALK_FAILED;
        return 0;
    }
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
    bool has_child = child < walk->buffer->file_bytes - position;
    return has_child && (bytes[child] == expected || bytes[child] == ID_CRC) ? id : 0;
}

/* Moves to the next landmark of the segment, if there is one. */
static void pass_damage(walker *walk) {
    bool in_segment = walk->depth > 0 && walk->levels[1].id == VSP_ID_SEGMENT;
    uint64_t end = in_segment ? VSP_MIN(walk->levels[1].end, walk->buffer->file_bytes) : 0;
    uint64_t position = VSP_MAX(walk->position, walk->search_from);
    uint32_t found = 0;
    while (position + 5 < end && !found && walk->state != WALK_FAILED) {
        found = landmark_at(walk, position);
        position += !found;
    }
    if ((found || walk->state == WALK_DAMAGED) && !walk->findings->damaged) {
        walk->findings->damaged = true;
        walk->findings->damage_position = walk->position;
    }
    walk->findings->truncated = found != VSP_ID_CLUSTER;
    if (found) {
        walk->visitor->gap(walk->visitor->user);
        walk->state = WALK_GOING;
        walk->depth = 1;
        walk->position = position;
        walk->search_from = position + 1;
    }
}

static walk_state state_when_stuck(const walker *walk) {
    uint64_t left_bytes = walk->buffer->file_bytes - walk->position;
    uint64_t end = walk->levels[walk->depth].end;
    if (left_bytes == 0 && end == UINT64_MAX && walk->depth > 0) {
        return WALK_ENDED;
    }
    return left_bytes < LONGEST_HEADER_BYTES && end > walk->buffer->file_bytes ? WALK_CUT : WALK_DAMAGED;
}

static bool on_halt(void *user, vsp_parser_halt why, uint64_t *position) {
    walker *walk = user;
    if (walk->state == WALK_FAILED) {
        return false;
    }
    if (why == VSP_PARSER_TOO_DEEP) {
        fail_nesting(walk);
    } else if (why == VSP_PARSER_STUCK && leave_finished(walk)) {
        walk->state = state_when_stuck(walk);
    }
    if ((walk->state == WALK_DAMAGED || walk->state == WALK_CUT) && walk->scope != VSP_WALK_HEAD) {
        pass_damage(walk);
    }
    walk->records = 0;
    *position = walk->position;
    return walk->state == WALK_GOING;
}

bool vsp_walk(vsp_scan_buffer *buffer, vsp_walk_scope scope, const vsp_visitor *visitor,
              vsp_walk_findings *findings) {
    *findings = (vsp_walk_findings){0};
    walker walk = {.indexer = buffer->indexer,
                   .buffer = buffer,
                   .scope = scope,
                   .visitor = visitor,
                   .findings = findings};
    walk.levels[0] = (level){.id = VSP_ID_ROOT, .end = UINT64_MAX};
    if (scope == VSP_WALK_CHUNK) {
        walk.levels[++walk.depth] = (level){.id = VSP_ID_SEGMENT, .end = UINT64_MAX};
        walk.levels[++walk.depth] = (level){.id = VSP_ID_CLUSTER, .end = UINT64_MAX};
    }
    vsp_parser_listener listener = {on_read, on_element, on_frame, on_halt, &walk};
    if (!vsp_scan_buffer_move(buffer, 0, 0)) {
        return false;
    }
    if (!vsp_parser_run(buffer->file_bytes, scope == VSP_WALK_CHUNK, &listener)) {
        return VSP_FAIL_MEMORY(walk.indexer->error, "the WebM parser");
    }
    return walk.state != WALK_FAILED;
}
