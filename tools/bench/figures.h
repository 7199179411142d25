/* A scene's results, and their two forms: a table and JSON. */
#ifndef VSP_BENCH_FIGURES_H
#define VSP_BENCH_FIGURES_H

#include "contender.h"

enum {
    MAX_ROWS = 12,
    MAX_FIGURES = 64
};

typedef enum column {
    COLUMN_CPU_MS,
    COLUMN_MEMORY_MB,
    COLUMN_FILE_MB,
    COLUMN_FIRST_FRAME_MS,
    COLUMN_DRIVER_MS,
    COLUMN_PSNR_DB,
    COLUMN_ALLOCATIONS,
    COLUMNS
} column;

/** NAN stands for a value that does not apply. */
typedef struct row {
    const contender *player;
    char options[160]; /* Of its encoder, then of the library. */
    double values[COLUMNS];
} row;

typedef enum goal {
    NO_TARGET,
    AT_MOST,
    AT_LEAST
} goal;

typedef struct figure {
    const char *key;
    double value;
    goal goal;
    double target;
} figure;

typedef struct figures {
    const char *scene_name;
    char driver_name[128];
    row rows[MAX_ROWS];
    figure list[MAX_FIGURES];
    int row_count, count;
} figures;

void figures_add(figures *results, const char *key, double value);

/** The figure must have been added. */
void figures_set_target(figures *results, const char *key, goal kind, double target);

void figures_print_table(const figures *results);

/** One flat object, with no line end after it. */
void figures_print_json(const figures *results, int indent);

#endif
