#include "container/upright.h"

enum {
    PROJECTION_FLAT = 0
};

#define PI 3.14159265358979323846

/* From 0 to 3; or -1 if it is more than a degree from any, as ffmpeg has it. */
static int32_t quarter_turns(double degrees) {
    for (int32_t quarters = -4; quarters <= 4; quarters++) {
        if (degrees > 90 * quarters - 1 && degrees < 90 * quarters + 1) {
            return (quarters + 4) % 4;
        }
    }
    return -1;
}

/* Matroska applies yaw, pitch and then roll, which is anticlockwise. */
static bool find_turn(const vsp_track_entry *video, vsp_turn *turn) {
    int32_t yaw = quarter_turns(video->yaw_degrees);
    int32_t pitch = quarter_turns(video->pitch_degrees);
    int32_t roll = quarter_turns(video->roll_degrees);
    *turn = (vsp_turn){.flips_x = yaw == 2, .flips_y = pitch == 2};
    for (int32_t done = 0; done < roll; done++) {
        *turn = (vsp_turn){!turn->transposes, turn->flips_y, !turn->flips_x};
    }
    return yaw % 2 == 0 && pitch % 2 == 0 && roll >= 0;
}

/* With an odd number of pixels, the chroma sample that had only one comes first. */
static int32_t mirrored_siting(int32_t siting, int32_t pixels) {
    return 2 * (pixels % 2) - siting;
}

static void turn_picture(vsp_index *index, vsp_turn turn) {
    vsp_color_tags *tags = &index->color_tags;
    index->tracks[VSP_PART_COLOR].turn = index->tracks[VSP_PART_ALPHA].turn = turn;
    vsp_turn_axes(turn, &index->coded_width, &index->coded_height);
    index->crop = vsp_turn_rect(turn, index->crop, index->coded_width, index->coded_height);
    vsp_turn_axes(turn, &tags->siting_x, &tags->siting_y);
    tags->siting_x = turn.flips_x ? mirrored_siting(tags->siting_x, index->coded_width) : tags->siting_x;
    tags->siting_y = turn.flips_y ? mirrored_siting(tags->siting_y, index->coded_height) : tags->siting_y;
}

static void turn_canvas(vsp_clip_info *info, vsp_turn turn) {
    vsp_turn_axes(turn, &info->width, &info->height);
    vsp_turn_axes(turn, &info->display_width, &info->display_height);
    vsp_turn_axes(turn, &info->stored_width, &info->stored_height);
    info->trim = vsp_turn_rect(turn, info->trim, info->width, info->height);
    vsp_turn_point(turn, &info->pivot_x, &info->pivot_y, info->width, info->height);
}

bool vsp_set_upright(vsp_index *index, const vsp_indexer *indexer, const vsp_track_entry *video) {
    if (video->projection_type != PROJECTION_FLAT) {
        return true; /* The pose of a sphere says nothing of its picture. */
    }
    vsp_turn turn;
    if (!find_turn(video, &turn)) {
        return vsp_indexer_warn(
            indexer, "it plays as it is stored",
            "it asks to be shown at a slant: a yaw of %g, a pitch of %g and a roll of %g degrees",
            video->yaw_degrees, video->pitch_degrees, video->roll_degrees);
    }
    turn_picture(index, turn);
    turn_canvas(&index->info, turn);
    return true;
}

void vsp_set_shape_upright(const vsp_index *index, vsp_shape *shape) {
    vsp_turn turn = index->tracks[VSP_PART_COLOR].turn;
    if (shape->absent) {
        return;
    }
    if (shape->kind == VSP_SHAPE_SLOT) {
        for (int i = 0; i < 4; i++) {
            vsp_turn_point(turn, &shape->corners[i][0], &shape->corners[i][1], index->info.width,
                           index->info.height);
        }
        return;
    }
    vsp_turn_point(turn, &shape->x, &shape->y, index->info.width, index->info.height);
    if (shape->kind == VSP_SHAPE_BOX) {
        vsp_turn_point((vsp_turn){.transposes = turn.transposes}, &shape->width, &shape->height, 0, 0);
        shape->x -= turn.flips_x ? shape->width : 0;
        shape->y -= turn.flips_y ? shape->height : 0;
        return;
    }
    double rotation = turn.transposes ? PI / 2 - shape->rotation : shape->rotation;
    rotation = turn.flips_x ? PI - rotation : rotation;
    shape->rotation = (float)(turn.flips_y ? -rotation : rotation);
}
