#include "figures.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const struct {
    const char *key, *heading;
} columns[COLUMNS] = {
    {"cpu_ms", "CPU ms"},
    {"memory_mb", "memory MB"},
    {"file_mb", "file MB"},
    {"first_frame_ms", "first ms"},
    {"driver_ms", "driver ms"},
    {"psnr_db", "PSNR dB"},
    {"allocations_per_frame", "mallocs"},
};

void figures_add(figures *results, const char *key, double value) {
    if (results->count == MAX_FIGURES) {
        die("too many figures");
    }
    results->list[results->count++] = (figure){key, value, NO_TARGET, 0};
}

void figures_set_target(figures *results, const char *key, goal kind, double target) {
    for (figure *result = results->list; result < results->list + results->count; result++) {
        if (strcmp(result->key, key) == 0) {
            result->goal = kind;
            result->target = target;
            return;
        }
    }
    die("%s has a target for %s, but no such figure", results->scene_name, key);
}

static bool is_met(const figure *result) {
    return result->goal == NO_TARGET ||
           (result->goal == AT_MOST ? result->value <= result->target : result->value >= result->target);
}

/* Counts in full, and anything else to `digits` significant digits or more. */
static void print_number(double value, int width, int digits) {
    int decimals = value == floor(value) ? 0 : digits - 1 - (int)floor(log10(fabs(value)));
    printf("%*.*f", width, decimals < 0 ? 0 : decimals, value);
}

static void print_cell(double value) {
    if (isfinite(value)) {
        print_number(value, 11, 3);
    } else {
        printf("%11s", "-");
    }
}

static void print_rows(const figures *results) {
    printf(", on %s\n\n  %-32s", results->driver_name, "");
    for (int i = 0; i < COLUMNS; i++) {
        printf("%11s", columns[i].heading);
    }
    fputs("  options", stdout);
    for (const row *line = results->rows; line < results->rows + results->row_count; line++) {
        printf("\n  %-32s", line->player->title);
        for (int i = 0; i < COLUMNS; i++) {
            print_cell(line->values[i]);
        }
        printf("%s%s", *line->options ? "  " : "", line->options);
    }
}

void figures_print_table(const figures *results) {
    fputs(results->scene_name, stdout);
    if (results->row_count > 0) {
        print_rows(results);
    }
    puts("\n");
    for (const figure *result = results->list; result < results->list + results->count; result++) {
        printf("  %-32s", result->key);
        print_cell(result->value);
        if (result->goal != NO_TARGET) {
            printf("   at %-5s %-6g %s", result->goal == AT_MOST ? "most" : "least", result->target,
                   is_met(result) ? "met" : "MISSED");
        }
        putchar('\n');
    }
    putchar('\n');
}

static void print_json_member(int indent, const char *owner, const char *key, double value) {
    printf(",\n%*s\"%s%s%s\": ", indent, "", owner, *owner ? "_" : "", key);
    if (isfinite(value)) {
        print_number(value, 0, 5);
    } else {
        fputs("null", stdout);
    }
}

static void print_json_text(const char *text) {
    putchar('"');
    for (const unsigned char *letter = (const unsigned char *)text; *letter; letter++) {
        printf(*letter < ' ' || *letter > '~' || *letter == '"' || *letter == '\\' ? "\\u%04x" : "%c",
               *letter);
    }
    putchar('"');
}

void figures_print_json(const figures *results, int indent) {
    int inner = indent + 2;
    printf("{\n%*s\"scene\": \"%s\",\n%*s\"gl_driver\": ", inner, "", results->scene_name, inner, "");
    print_json_text(results->driver_name);
    int missed = 0;
    for (const figure *result = results->list; result < results->list + results->count; result++) {
        print_json_member(inner, "", result->key, result->value);
        if (result->goal != NO_TARGET) {
            print_json_member(inner, result->key, result->goal == AT_MOST ? "at_most" : "at_least",
                              result->target);
        }
        missed += !is_met(result);
    }
    print_json_member(inner, "", "targets_missed", missed);
    for (const row *line = results->rows; line < results->rows + results->row_count; line++) {
        printf(",\n%*s\"%s_options\": ", inner, "", line->player->key);
        print_json_text(line->options);
        for (int i = 0; i < COLUMNS; i++) {
            if (!isnan(line->values[i])) {
                print_json_member(inner, line->player->key, columns[i].key, line->values[i]);
            }
        }
    }
    printf("\n%*s}", indent, "");
}
