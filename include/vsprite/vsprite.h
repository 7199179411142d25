/* vsprite: plays VP8 and VP9 WebM clips with transparency as game sprites.
 *
 * Threads. Unless a function says "Any thread", calls on one engine and its players must not overlap:
 * make them from one thread, called the game thread here, or hold a lock of your own.
 *
 * Errors. A function that takes a `vsp_error *` returns NULL or false when it fails, and fills the
 * error unless the pointer is NULL. The library never prints, exits or aborts. A NULL engine, clip or
 * player is harmless: the call fails, or does nothing.
 *
 * Structs. In one that starts with `size`, set that to its sizeof, and the rest to zero for the defaults.
 * In C, macros such as VSP_PLAY do both; in C++, vsp_sized<vsp_play_options>() does. NULL options mean the
 * defaults, and a result whose `size` is not set is left alone.
 *
 * Coordinates are pixels on the artist's canvas, from its top left corner. Frames count from 0.
 * Text and file names are UTF-8. */
#ifndef VSPRITE_VSPRITE_H
#define VSPRITE_VSPRITE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define VSP_VERSION_MAJOR 2
#define VSP_VERSION_MINOR 0
#define VSP_VERSION_PATCH 0

#if defined(__GNUC__) && !defined(_WIN32)
#define VSP_API __attribute__((visibility("default")))
#else
#define VSP_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/** The worker pool, the allocator, the limits and the store of decoded frames. */
typedef struct vsp_engine vsp_engine;
/** An indexed WebM file. Immutable and reference-counted. */
typedef struct vsp_clip vsp_clip;
/** A playhead on a clip. It is cheap, and owns no thread. */
typedef struct vsp_player vsp_player;

/** A truth value in a struct. */
typedef uint32_t vsp_bool;

/** Empty when its width or height is 0. */
typedef struct vsp_rect {
    int32_t x, y, width, height;
} vsp_rect;

/** No end: for loop counts and time-outs. */
#define VSP_FOREVER (-1)

/** A size-first struct with the given fields set and the rest zero. C only. */
#define VSP_SIZED(type, ...) ((type){.size = sizeof(type), __VA_ARGS__})

/** The version of the library that is linked, such as "2.0.0". Any thread. */
VSP_API const char *vsp_version(void);

/** Converts a game's floating-point time step. NaN gives 0, and huge values saturate. Any thread. */
VSP_API int64_t vsp_seconds_to_ns(double seconds);

/* ---- Errors ---------------------------------------------------------------------------------- */

typedef enum vsp_error_code {
    VSP_OK = 0,
    VSP_ERROR_ARGUMENT = 1,    /**< The call itself is wrong. */
    VSP_ERROR_MEMORY = 2,      /**< An allocation failed. */
    VSP_ERROR_SYSTEM = 3,      /**< A file could not be read, or a thread could not start. */
    VSP_ERROR_NOT_WEBM = 4,    /**< The bytes are some other kind of file. */
    VSP_ERROR_UNSUPPORTED = 5, /**< A WebM that vsprite does not play, or a GL that it cannot use. */
    VSP_ERROR_DAMAGED = 6,     /**< The file or one of its frames is broken. */
    VSP_ERROR_LIMIT = 7,       /**< A limit of the engine, a queue or the GPU was passed. */
    VSP_ERROR_NOT_FOUND = 8,   /**< No segment, mask or slot has that name. */
    VSP_ERROR_TIMEOUT = 9,     /**< A wait ran out of time. */
    VSP_ERROR_GL = 10          /**< The GL driver failed. */
} vsp_error_code;

typedef struct vsp_error {
    vsp_error_code code;
    char message[508]; /**< A sentence that names the cause and, where there is one, the way out. */
} vsp_error;

/* ---- Engine ---------------------------------------------------------------------------------- */

/** Both functions are called from any thread, and must not call vsprite. */
typedef struct vsp_allocator {
    /** Returns memory aligned as malloc's is, or NULL. */
    void *(*allocate)(void *user, size_t size_bytes);
    /** Gets the size that was asked for. `memory` is never NULL. */
    void (*release)(void *user, void *memory, size_t size_bytes);
    void *user;
} vsp_allocator;

/** For `workers`: start no thread. */
#define VSP_NO_WORKERS (-1)
/** For `cache_budget_bytes`: hold no more than each player's double buffer. */
#define VSP_NO_CACHE (-1)

typedef struct vsp_engine_options {
    uint32_t size;
    /** Decoder threads. 0: one for each core but the game's, from 2 to 8. With VSP_NO_WORKERS,
     *  which is the default where there are no threads, vsp_engine_update decodes. With `request_job`, the
     * most jobs that are asked for at once, beside those in a read. Large VP9 clips share as many threads
     * again. */
    int32_t workers;
    /** Memory for cached loops and reverse play. 0: 64 MiB, beside the loops that take less than their
     * decoders would. */
    int64_t cache_budget_bytes;
    /** With VSP_NO_WORKERS: an update starts no decode after this long. 0: 4 ms. */
    int64_t decode_budget_ns;

    /* Limits on what a clip may hold, checked before memory is allocated for it. */
    int64_t max_file_bytes;     /**< 0: 512 MiB. A streamed file may be larger. */
    int32_t max_dimension;      /**< Pixels a side, of the canvas and of each frame. 0: 8192. */
    int32_t max_frames;         /**< 0: 250,000. */
    int32_t max_nesting;        /**< Depth of WebM elements. 0: 16. */
    int32_t max_metadata_bytes; /**< Tags and chapters together, and each subtitle track. 0: 1 MiB. */

    /** Copied. NULL: malloc and free. */
    const vsp_allocator *allocator;
    /** Gets warnings, such as that a file was cut short, on the thread that opens the clip. */
    void (*log)(void *user, const char *message);
    /** Decode on the game's job system: the engine starts no thread, and calls this, from any thread,
     *  to ask for one job that calls vsp_engine_decode once. If none begins for 15 updates, they count as
     * dropped, and are asked for again. */
    void (*request_job)(void *user, vsp_engine *engine);
    void *user; /**< For `log` and `request_job`. */
    /** Bounds all that `total_bytes` in vsp_stats counts. When it is full the cache shrinks, and then players
     * take turns at the decoders and hold their pictures meanwhile. 0: no bound. */
    int64_t memory_budget_bytes;
} vsp_engine_options;
#define VSP_ENGINE_OPTIONS(...) VSP_SIZED(vsp_engine_options, __VA_ARGS__)

/** Counts since the engine was created, and the memory that it holds now. They are for tuning: another
 *  release may do the same work with other counts. */
typedef struct vsp_stats {
    uint32_t size;
    int32_t players;
    int32_t active_players;  /**< Those that an update visits: not at rest on their frame. */
    int32_t decoders;        /**< Each is a colour and an alpha decoder. */
    int64_t decodes;         /**< Frames decoded, with those passed on the way to another. */
    int64_t decode_ns;       /**< Time in those decodes, summed over threads. */
    int64_t cache_hits;      /**< Frames that a player asked for and that needed no decode of its own. */
    int64_t late_frames;     /**< Frames that a playing player could not show when they were due. */
    int64_t allocations;     /**< Calls to the allocator. */
    int64_t clip_bytes;      /**< What the engine holds of files, and their indexes and metadata. */
    int64_t frame_bytes;     /**< Frames on show, decoded ahead, or held by decoders. */
    int64_t cache_bytes;     /**< Cropped frames of cached loops, and of segments kept ready. */
    int64_t other_bytes;     /**< Players, decoders' scratch and the engine itself. */
    int64_t libvpx_bytes;    /**< What libvpx allocates for the decoders, by an estimate. */
    int64_t renderer_bytes;  /**< Renderers' textures and buffers, and sounds. */
    int64_t total_bytes;     /**< The six above. */
    int64_t peak_bytes;      /**< The highest total so far. */
    int64_t waiting_players; /**< Those that wait for room for a decoder at the moment. */
} vsp_stats;

/** The caller owns one reference, and ends with either vsp_engine_destroy or vsp_engine_release. Any thread.
 */
VSP_API vsp_engine *vsp_engine_create(const vsp_engine_options *options, vsp_error *error);

/** Waits for the decodes under way, then destroys the engine with every player and clip still on it.
 *  No other thread may be using it, and jobs that were asked for must have run or been dropped. */
VSP_API void vsp_engine_destroy(vsp_engine *engine);

/** Adds a reference, and returns `engine`. Each reference to a clip holds one too, as do renderers, and
 *  players that were not spawned. A job that may outlast all those needs its own. Any thread. */
VSP_API vsp_engine *vsp_engine_retain(vsp_engine *engine);

/** Drops a reference. Whichever call drops the last destroys the engine, so a garbage collector may let go of
 *  it and of what is on it in any order. Any thread. */
VSP_API void vsp_engine_release(vsp_engine *engine);

/** A call that waits for the game thread. It must stay where it is until it runs. */
typedef struct vsp_deferred {
    void (*run)(void *user);
    void *user;
    struct vsp_deferred *next; /**< The engine's. */
} vsp_deferred;

/** Makes the call once: as the next update begins, or else as the engine's end does. It is how a finaliser
 *  frees what belongs to the game thread. Any thread. */
VSP_API void vsp_engine_defer(vsp_engine *engine, vsp_deferred *call);

/** Moves every playing player on by `elapsed_ns` and shows the frames that are ready. It never waits for
 *  a decoder, except in exact mode. A negative step counts as 0, and one over 13 days as 13 days. */
VSP_API void vsp_engine_update(vsp_engine *engine, int64_t elapsed_ns);

/** How many clocks an engine has. Each player follows one, at first clock 0. */
#define VSP_CLOCKS 32

/** Multiplies every update's time for the players on a clock: 0 to 1024. NaN and negative values count as 0.
 * Returns false if there is no such clock. */
VSP_API bool vsp_engine_set_clock_scale(vsp_engine *engine, int32_t clock, double scale);

/** The same for clock 0. */
VSP_API void vsp_engine_set_time_scale(vsp_engine *engine, double scale);

/** In exact mode, for replays and capture, each update waits for its frames. */
VSP_API void vsp_engine_set_exact(vsp_engine *engine, bool exact);

/** Changes the budget, and frees what no longer fits. The values are those of `cache_budget_bytes`. */
VSP_API void vsp_engine_set_cache_budget(vsp_engine *engine, int64_t budget_bytes);

/** Changes `memory_budget_bytes`, as on a low-memory warning, and frees what no longer fits. Clips, pictures
 * on show and one decoder stay, even over the budget. 0 or less: no bound. */
VSP_API void vsp_engine_set_memory_budget(vsp_engine *engine, int64_t budget_bytes);

/** Frees the cache, idle decoders and spare buffers. Loops that are still playing fill it again. */
VSP_API void vsp_engine_purge(vsp_engine *engine);

/** Decodes on the calling thread until nothing is wanted or `budget_ns` (or VSP_FOREVER) has passed.
 *  Returns whether work is left. Any thread, and several at once. */
VSP_API bool vsp_engine_decode(vsp_engine *engine, int64_t budget_ns);

/** Fills `stats`, whose `size` must be set. Any thread. */
VSP_API void vsp_engine_get_stats(vsp_engine *engine, vsp_stats *stats);

/* ---- Clips ----------------------------------------------------------------------------------- */

/** A named run of frames. */
typedef struct vsp_segment {
    const char *name;
    int32_t first_frame;
    int32_t frame_count;
    int32_t loops; /**< How many times it plays unless the game says, or VSP_FOREVER. 0: it does not say. */
} vsp_segment;

/** A named event, which fires when a player enters its frame. */
typedef struct vsp_clip_event {
    const char *name;
    int32_t frame;
} vsp_clip_event;

typedef enum vsp_shape_kind {
    VSP_SHAPE_POINT = 1,
    VSP_SHAPE_BOX = 2,
    VSP_SHAPE_SLOT = 3 /**< A quad that shows the game's own picture: see vsp_player_fill_slot. */
} vsp_shape_kind;

/** How many a clip may have. */
enum {
    VSP_MAX_MASKS = 2,
    VSP_MAX_SLOTS = 16
};

/** A key of a named point, box or slot, such as a hand or a hit box. It holds from its frame until the next
 *  key of its kind and name. */
typedef struct vsp_shape {
    const char *name;
    vsp_shape_kind kind;
    int32_t frame;
    vsp_bool absent;     /**< There is no such shape in these frames. */
    float x, y;          /**< The point, or the box's top left corner. */
    float width, height; /**< Of a box. A slot is given the upright box round its corners. */
    float rotation;      /**< The way that a point faces: radians, clockwise from the right. */
    /** Where a slot's picture has its top left, top right, bottom right and bottom left corners, as x and y.
     */
    float corners[4][2];
    float opacity; /**< Of a slot: 0 to 1. */
    int32_t cover; /**< The mask that says where art is in front of a slot, counted from 1; or 0. */
} vsp_shape;

typedef enum vsp_cache_policy {
    /** Cache what is played over again, if it takes at most an eighth of the budget, or less memory
     *  than the decoders of its players would. */
    VSP_CACHE_AUTO = 0,
    VSP_CACHE_ALWAYS = 1, /**< Cache whatever is played, if it fits in the budget. */
    VSP_CACHE_NEVER = 2
} vsp_cache_policy;

typedef struct vsp_clip_options {
    uint32_t size;
    /** Refuse a file that would otherwise play with a warning, such as one cut short. */
    vsp_bool strict;
    /** Snaps alpha within this many levels of 0 or 255, up to 127. 4 clears the haze that other
     *  encoders leave. 0: only as the clip's own tags ask. */
    int32_t alpha_snap;
    vsp_cache_policy cache;
    int32_t segment_count;
    int32_t event_count;
    /** Copied, and added to the clip's own. A segment replaces one of the same name. */
    const vsp_segment *segments;
    const vsp_clip_event *events;
    /** For vsp_clip_open_memory. NULL: the bytes are copied. Otherwise they are borrowed, and this is
     *  called once, on any thread, when the clip has done with them. It is not called if opening fails. */
    void (*release)(void *user, const void *data);
    void *user;
    /** Names the clip in the log's warnings, and in saved states of players that were not created on it.
     *  NULL: its path; or, from memory, none. */
    const char *name;
    int32_t shape_count;
    /** Copied; in any order, and on the artist's canvas. They replace the clip's own of that kind and name.
     */
    const vsp_shape *shapes;
    /** For a streamed clip: about how much of the file each decoder and each sound holds, so as to be ahead
     * of slow reads. 0: 1 MiB. */
    size_t read_ahead_bytes;
} vsp_clip_options;
#define VSP_CLIP_OPTIONS(...) VSP_SIZED(vsp_clip_options, __VA_ARGS__)

typedef enum vsp_codec {
    VSP_CODEC_VP8 = 1,
    VSP_CODEC_VP9 = 2
} vsp_codec;

typedef enum vsp_audio_codec {
    VSP_AUDIO_OPUS = 1,
    VSP_AUDIO_VORBIS = 2
} vsp_audio_codec;

/** One of a clip's sounds, which vsprite/audio.h plays. */
typedef struct vsp_audio_track {
    vsp_audio_codec codec;
    int32_t rate; /**< Samples a second, as it decodes: always 48,000 for Opus. */
    int32_t channels;
    vsp_bool is_default;  /**< The file offers it to those who ask for no language. */
    const char *language; /**< As the file has it, such as "en-GB" or "jpn". "und" if it is undetermined. */
    const char *name;     /**< May be "". */
    /* For a decoder: Matroska's CodecDelay, SeekPreRoll and CodecPrivate. */
    int64_t delay_ns, preroll_ns;
    const uint8_t *setup;
    size_t setup_bytes;
} vsp_audio_track;

/** What a subtitle track shows from `start_ns` of the clip until just before `end_ns`. */
typedef struct vsp_cue {
    int64_t start_ns, end_ns;
    const char *text; /**< Plain text, not empty, with "\n" between its lines. */
} vsp_cue;

typedef struct vsp_subtitle_track {
    const char *language, *name; /**< As in vsp_audio_track. */
    vsp_bool is_default;
    int32_t cue_count;
    const vsp_cue *cues; /**< In order. None overlap: where the file's do, one has the lines of them all. */
} vsp_subtitle_track;

typedef struct vsp_clip_info {
    uint64_t id; /**< Never 0, and never used again by this engine. */
    int64_t duration_ns;
    int32_t width, height; /**< The canvas, in stored pixels. */
    /** The canvas as it should look. It differs from the above when pixels are not square. */
    int32_t display_width, display_height;
    vsp_rect trim; /**< The part of the canvas that the file stores. The rest is clear. */
    /** The size of the decoded picture that fills `trim`. It is smaller for a clip of lower density. */
    int32_t stored_width, stored_height;
    float pivot_x, pivot_y;
    int32_t frame_count;
    int32_t rate_numerator, rate_denominator; /**< Frames a second. Both 0 if the rate varies. */
    vsp_codec codec;
    vsp_bool has_alpha;
    vsp_bool premultiplied;                  /**< How the file stores colour. Output does not depend on it. */
    int32_t alpha_snap_low, alpha_snap_high; /**< As in vsp_frame. */
    vsp_bool lean;                           /**< It decodes on two buffers a stream. */
    vsp_bool truncated;                      /**< The file was cut short; its whole frames play. */
    int32_t format_version;                  /**< The major version of its vsprite tags, or 0. */
    int32_t segment_count, event_count, seek_point_count;
    const vsp_segment *segments;
    const vsp_clip_event *events; /**< In the order of their frames. */
    const int32_t *seek_points;   /**< Frames that decode without any earlier one. */
    /** The memory that one player takes when not cached: with its decoder, without a renderer's textures. */
    int64_t player_bytes;
    vsp_bool has_light; /**< As in vsp_frame. */
    int32_t shape_count;
    const vsp_shape *shapes; /**< The keys, sorted by kind, name and frame. */
    vsp_bool streamed;       /**< It is read as it plays. */
    int32_t audio_track_count;
    const vsp_audio_track *audio_tracks;
    int32_t subtitle_track_count;
    const vsp_subtitle_track *subtitle_tracks;
    int32_t mask_count, slot_count;
    const char *masks[VSP_MAX_MASKS]; /**< A normal map is the two masks "normal_x" and "normal_y". */
    const char *slots[VSP_MAX_SLOTS]; /**< From the bottom one to the top one. */
} vsp_clip_info;

/** Reads a whole file into memory and indexes it. The caller owns one reference. Any thread. */
VSP_API vsp_clip *vsp_clip_open_file(vsp_engine *engine, const char *path, const vsp_clip_options *options,
                                     vsp_error *error);

/** The same from memory, which is copied unless `options->release` is set. Any thread. */
VSP_API vsp_clip *vsp_clip_open_memory(vsp_engine *engine, const void *data, size_t size_bytes,
                                       const vsp_clip_options *options, vsp_error *error);

/** The game's own way to read a clip, as from an archive. The functions must not call vsprite. */
typedef struct vsp_reader {
    uint32_t size;
    int64_t size_bytes; /**< Of the clip. */
    /** Reads from `offset_bytes` of the clip, and may block. Returns how many bytes it read, which may be
     *  fewer; 0 or less if it failed. It is called on any thread, but never twice at once for one clip. */
    int64_t (*read)(void *user, int64_t offset_bytes, void *buffer, size_t size_bytes);
    /** May be NULL. Called once, on any thread, after the last read; but not if opening fails. */
    void (*close)(void *user);
    void *user;
} vsp_reader;
#define VSP_READER(...) VSP_SIZED(vsp_reader, __VA_ARGS__)

/** Opens a clip that is streamed: read as it plays, and never held whole. `reader` is copied. Opening reads
 * on the calling thread: the start of a clip from vsprite-encode, and all of any other, once. Any thread. */
VSP_API vsp_clip *vsp_clip_open_reader(vsp_engine *engine, const vsp_reader *reader,
                                       const vsp_clip_options *options, vsp_error *error);

/** For the size of a range: the rest of the file. */
#define VSP_TO_END (-1)

/** The same from a range of a file, which stays open as long as the clip. Any thread. */
VSP_API vsp_clip *vsp_clip_open_range(vsp_engine *engine, const char *path, int64_t offset_bytes,
                                      int64_t size_bytes, const vsp_clip_options *options, vsp_error *error);

/** Adds a reference, and returns `clip`. Any thread. */
VSP_API vsp_clip *vsp_clip_retain(vsp_clip *clip);

/** Drops a reference. Players hold their own, so a clip may be released while it plays. Any thread. */
VSP_API void vsp_clip_release(vsp_clip *clip);

/** Valid as long as the clip is. Any thread. */
VSP_API const vsp_clip_info *vsp_clip_get_info(const vsp_clip *clip);

/** The engine that opened it. Any thread. */
VSP_API vsp_engine *vsp_clip_get_engine(const vsp_clip *clip);

/** When a frame starts. `frame` is clamped to 0..frame_count, which gives the duration. Any thread. */
VSP_API int64_t vsp_clip_get_frame_time(const vsp_clip *clip, int32_t frame);

/** The place of the subtitle track that comes nearest to a language such as "ja" or "pt-BR", or -1 if none
 *  will do. NULL or "" finds the default track, and "en:SDH" prefers the one of that name. Any thread. */
VSP_API int32_t vsp_clip_find_subtitles(const vsp_clip *clip, const char *language);

/** Starts decoding a segment, or the whole clip for NULL, into the cache, and sets `*progress` from 0 to 1.
 * Call it again after each update until that is 1. The frames stay until vsp_engine_purge, or until memory
 * runs short. It fails if a frame could not be read or the frames turn out not to fit, and the next call
 * tries again. */
VSP_API bool vsp_clip_preload(vsp_clip *clip, const char *segment, float *progress, vsp_error *error);

/** Hot reload: has all players use `new_clip` wherever they use `old_clip`. They keep their segments by name,
 * and their time. If `new_clip` lacks one that is in use, it fails and changes nothing. */
VSP_API bool vsp_clip_replace(vsp_clip *old_clip, vsp_clip *new_clip, vsp_error *error);

/* ---- Players --------------------------------------------------------------------------------- */

typedef struct vsp_player_options {
    uint32_t size;
    /** Events held until they are polled. When they are full, the oldest is dropped. 0: 64. */
    int32_t event_capacity;
} vsp_player_options;
#define VSP_PLAYER_OPTIONS(...) VSP_SIZED(vsp_player_options, __VA_ARGS__)

typedef struct vsp_play_options {
    uint32_t size;
    int32_t loops; /**< How many times to play, or VSP_FOREVER. 0: as the segment says, or else once. */
    /** Cross-fades from what was playing over this long. */
    int64_t fade_ns;
    /** A range within the segment, or within the clip if none is named. A count of 0: to its end. */
    int32_t frame_offset, frame_count;
    vsp_bool ping_pong; /**< Each loop goes there and back, and shows the turning frames once. */
    vsp_bool reverse;   /**< From the last frame to the first. A negative speed turns that round. */
    /** For vsp_player_play: change nothing if this range is what is playing, so that a game may call it on
     *  every tick. */
    vsp_bool unless_playing;
    /** Play from another clip of the same engine. NULL: the one that the player was created on. */
    vsp_clip *clip;
    void *user; /**< Comes back in this entry's events. */
    /** For vsp_player_play: change nothing if this range has finished. With `unless_playing`, a one-shot that
     * is asked for on every tick plays once. */
    vsp_bool unless_finished;
    /** For what starts now: the step of the next update or advance does not count, so it shows the first
     *  frame however long that is. */
    vsp_bool from_next_update;
} vsp_play_options;
#define VSP_PLAY(...) VSP_SIZED(vsp_play_options, __VA_ARGS__)

typedef enum vsp_player_state {
    VSP_STATE_STOPPED = 0, /**< Nothing has been played yet, or it was stopped. */
    VSP_STATE_PLAYING = 1,
    VSP_STATE_PAUSED = 2,
    VSP_STATE_FINISHED = 3 /**< It holds its last frame. */
} vsp_player_state;

/** Where the playhead is. The frame on show trails it when a decode is late. */
typedef struct vsp_player_status {
    uint32_t size;
    vsp_player_state state;
    int32_t frame;                    /**< In the clip. */
    int32_t first_frame, frame_count; /**< The range being played, in the clip. */
    int32_t queued;                   /**< Entries waiting in the queue. */
    int64_t time_ns;                  /**< From the start of the range. */
    int64_t loops_done;
    double speed;
    vsp_clip *clip;
    const char *segment; /**< NULL if none was named. */
    int32_t direction;   /**< 1 toward later frames, or -1. */
    int32_t clock;
    int64_t waited_ns; /**< Its clock's time that it has let pass under vsp_player_set_wait_for_frames. */
} vsp_player_status;

/** Creates a stopped player, and starts decoding the clip's first frame. It fails with VSP_ERROR_LIMIT if the
 *  memory budget cannot hold a decoder and a picture of the clip beside what must stay. */
VSP_API vsp_player *vsp_player_create(vsp_clip *clip, const vsp_player_options *options, vsp_error *error);

/** Fire and forget: creates a player, and plays with `from_next_update`. It waits for the first frame, but
 *  for a streamed clip's no more than 40 ms. `options->user` is also the player's.
 *
 *  The first update after it has finished or was stopped destroys it. If it has events that were not polled,
 *  it is hidden instead, and waits up to three seconds for that. The pointer never dangles: calls take it as
 *  NULL from then on, until it names a new spawned player, after at least 64 more have ended. */
VSP_API vsp_player *vsp_player_spawn(vsp_clip *clip, const char *segment, const vsp_play_options *options,
                                     vsp_error *error);

/** The engine's first player for NULL, and otherwise the one created after `player`; NULL after the last. */
VSP_API vsp_player *vsp_engine_next_player(vsp_engine *engine, const vsp_player *player);

VSP_API void vsp_player_set_user(vsp_player *player, void *user);
VSP_API void *vsp_player_get_user(const vsp_player *player);

/** Never waits, even if a frame of the player's is being decoded. */
VSP_API void vsp_player_destroy(vsp_player *player);

/** For finalisers: the player is destroyed as the next update begins, or with the engine. Until then its
 *  events may still be polled from the engine. It does nothing to a spawned player. Any thread. */
VSP_API void vsp_player_release(vsp_player *player);

/** Plays a segment, or the whole clip for NULL or "", from now on. It empties the queue and ends a pause;
 *  the speed and the events not yet polled stay. An unknown name or a range outside the clip fails, and
 *  changes nothing. */
VSP_API bool vsp_player_play(vsp_player *player, const char *segment, const vsp_play_options *options,
                             vsp_error *error);

/** Plays a segment after what is playing or queued; an endless loop gives way at the end of a loop.
 *  On a stopped or finished player it starts now, though a pause stays. The queue holds 8 entries. */
VSP_API bool vsp_player_queue(vsp_player *player, const char *segment, const vsp_play_options *options,
                              vsp_error *error);

/** Goes back to the first frame of the range, and ends the queue and any fade. It fires no event. */
VSP_API void vsp_player_stop(vsp_player *player);

/** Gives the arguments that would play an entry again: 0 is the one being played, and the queue follows.
 * Either result may be NULL, and `options->size` must be set. Returns false past the last. */
VSP_API bool vsp_player_get_entry(const vsp_player *player, int32_t place, const char **segment,
                                  vsp_play_options *options);

/** Forgets the entries that have not begun. */
VSP_API void vsp_player_clear_queue(vsp_player *player);

/** Keeps the first frames decoded of what vsp_player_play would play with these arguments, so that such a
 *  switch shows on the very next update. Up to 8 at once, and also while the player is hidden. */
VSP_API bool vsp_player_keep_ready(vsp_player *player, const char *segment, const vsp_play_options *options,
                                   vsp_error *error);

/** Lets go of all that is kept ready. */
VSP_API void vsp_player_clear_ready(vsp_player *player);

VSP_API void vsp_player_set_paused(vsp_player *player, bool paused);

/** 1 is normal speed, and a negative one plays backwards. Up to 1024 either way. NaN counts as 0. */
VSP_API void vsp_player_set_speed(vsp_player *player, double speed);

/** Returns false, and changes nothing, unless `clock` is from 0 to VSP_CLOCKS - 1. */
VSP_API bool vsp_player_set_clock(vsp_player *player, int32_t clock);

/** Moves this player on at its speed, with all its events, whatever its clock and even while it is paused.
 * The picture follows in the next update or wait. */
VSP_API void vsp_player_advance(vsp_player *player, int64_t elapsed_ns);

/** Does to one player what vsp_engine_update would, by its clock and unless it is paused: for playing the
 *  ticks of a rollback again. */
VSP_API void vsp_player_update(vsp_player *player, int64_t elapsed_ns);

/** When decoding falls behind, the player slows down instead of leaving frames out: no time passes for it
 *  while its frame is late. Its events then depend on the machine. */
VSP_API void vsp_player_set_wait_for_frames(vsp_player *player, bool waits);

/** Moves to a frame of the clip, clamped to the range being played. A seek fires no events, and makes a
 *  finished player play its last loop on from there. The newest seek wins. */
VSP_API void vsp_player_seek(vsp_player *player, int32_t frame);

/** The same, to a time from the start of the range being played. */
VSP_API void vsp_player_seek_time(vsp_player *player, int64_t time_ns);

/** Pauses, and seeks by a number of frames. It wraps round in an endless loop, and otherwise stops at
 *  the ends of the range. */
VSP_API void vsp_player_step(vsp_player *player, int32_t frames);

/** A hidden player keeps time and fires events, but has no picture, and holds no frames. When it is shown
 *  again it starts from its last key frame, once that is decoded. To blink a sprite, just leave it undrawn.
 */
VSP_API void vsp_player_set_hidden(vsp_player *player, bool hidden);

/** When decoding falls behind, higher priorities go first. The default is 0. None starves. */
VSP_API void vsp_player_set_priority(vsp_player *player, int32_t priority);

/** Shows at most this many frames a second, by leaving frames out. 0, the default: all of them. */
VSP_API void vsp_player_set_update_rate(vsp_player *player, double frames_per_second);

/** Makes `player` a layer in the group of `other`. A group has one playhead, which calls on any of its
 *  players move, and one queue of events. Its layers always show the same frame number. Their clips must
 *  have as many frames, and none can play from another clip. */
VSP_API bool vsp_player_join(vsp_player *player, vsp_player *other, vsp_error *error);

/** Takes a layer out of its group, to play on by itself. It fails only when out of memory. */
VSP_API bool vsp_player_leave(vsp_player *player, vsp_error *error);

/** Whether the frame under the playhead is on show, unless the player is hidden, and those kept ready are
 *  decoded. Frames come on show in updates and waits. */
VSP_API bool vsp_player_is_ready(const vsp_player *player);

/** Blocks until the player is ready, for loading screens and tools. Fails if `timeout_ns` (or VSP_FOREVER)
 *  passes, if the frame is damaged, or if a frame cannot be read or has no room. */
VSP_API bool vsp_player_wait(vsp_player *player, int64_t timeout_ns, vsp_error *error);

/** Fills `status`, whose `size` must be set. */
VSP_API void vsp_player_get_status(const vsp_player *player, vsp_player_status *status);

/** The subtitle at the playhead, in the track that vsp_clip_find_subtitles finds in the clip being played; or
 *  else "". It is plain text, and valid as long as that clip is. It never waits for a read. */
VSP_API const char *vsp_player_get_subtitle(const vsp_player *player, const char *language);

/** Writes all that decides which frames and events follow, as portable bytes: usually under 200, and the same
 *  for the same calls on any machine. Returns their size; if that is over `capacity_bytes`, they are cut
 * short and of no use. `user` pointers go in as numbers. */
VSP_API size_t vsp_player_save(const vsp_player *player, void *buffer, size_t capacity_bytes);

/** Puts a saved state into a player, in place of its own state and its events. It goes by segment names and
 *  time, so the art may have changed. Any other clips that the state plays must be open. It never waits for a
 *  frame, and on failure changes nothing. */
VSP_API bool vsp_player_restore(vsp_player *player, const void *data, size_t size_bytes, vsp_error *error);

/* ---- A player's look ------------------------------------------------------------------------- */

/* These go by name, so they hold for each clip that the player shows, and through a hot reload. They fail
 * with VSP_ERROR_NOT_FOUND if no clip that it is playing has the name. Saved states leave them out. */

/** Turns a mask's area to `color`, and keeps its shading. That is red, green, blue, and how far to turn, from
 * 0 to 1; or NULL for the art's own. The player then takes a render target; a placement's `recolor` does not.
 */
VSP_API bool vsp_player_recolor(vsp_player *player, const char *mask, const float color[4], vsp_error *error);

/** The game's picture for a slot: `pixels`, or else a `texture`. */
typedef struct vsp_slot_fill {
    uint32_t size;
    int32_t width, height;
    const void *pixels;  /**< R, G, B and A bytes, top row first. They are copied. */
    size_t stride_bytes; /**< 0: the rows have no gaps. */
    /** The game's own, by its GL name or as an SDL_GPUTexture *. It must last while the slot has it, and the
     * slot be filled again when it changes. The CPU cannot read it, so hit tests, the compositor and a host
     * with no shaders leave it out. */
    uintptr_t texture;
    vsp_bool premultiplied; /**< Otherwise alpha is straight, as in a PNG. */
    vsp_bool flip_y;        /**< The bottom row is first. */
} vsp_slot_fill;
#define VSP_SLOT_FILL(...) VSP_SIZED(vsp_slot_fill, __VA_ARGS__)

/** Stretches a picture over a slot, as part of the player's own. NULL empties the slot, which then draws
 * nothing. */
VSP_API bool vsp_player_fill_slot(vsp_player *player, const char *slot, const vsp_slot_fill *fill,
                                  vsp_error *error);

/* ---- Events ---------------------------------------------------------------------------------- */

/** Later releases may add kinds: pass over those that you do not know. */
typedef enum vsp_event_type {
    VSP_EVENT_STARTED = 1,  /**< A played or queued entry began. */
    VSP_EVENT_FRAME = 2,    /**< The playhead entered a frame with a named event. */
    VSP_EVENT_LOOPED = 3,   /**< Another loop began. */
    VSP_EVENT_FINISHED = 4, /**< An entry played to its end. One cut off by vsp_player_play has none. */
    VSP_EVENT_ERROR = 5, /**< A frame or the sound could not be read or decoded. The last good frame stays. */
    VSP_EVENT_OVERFLOW = 6 /**< The queue was full, and the oldest `lost` events were dropped. */
} vsp_event_type;

typedef struct vsp_event {
    uint32_t size;
    vsp_event_type type;
    int32_t frame;
    vsp_error_code error; /**< For VSP_EVENT_ERROR. */
    int64_t lost;         /**< For VSP_EVENT_OVERFLOW. */
    /* The names are never NULL, but may be "". They and `clip` are valid until the next poll on this player
     * or its group, or until that is destroyed. */
    const char *name;    /**< The frame event's name, an error's sentence, or else the segment's name. */
    const char *segment; /**< What was playing. */
    vsp_clip *clip;      /**< Likewise; or the player's own, if that one has been freed since. */
    void *user;          /**< From the options of what was playing. */
    vsp_player *player;  /**< The one that was polled; from vsp_engine_poll_event, the first of its group. */
} vsp_event;

/** Takes the oldest event into `event`, whose `size` must be set. Returns false if there is none. */
VSP_API bool vsp_player_poll_event(vsp_player *player, vsp_event *event);

/** The same for all of the engine's players, one after another. It visits only those that have events. */
VSP_API bool vsp_engine_poll_event(vsp_engine *engine, vsp_event *event);

#ifdef __cplusplus
}

/** A size-first struct with its size set and the rest zero. */
template <typename T>
T vsp_sized() {
    T value = T();
    value.size = sizeof value;
    return value;
}
#endif

#include <vsprite/frame.h>

#endif
