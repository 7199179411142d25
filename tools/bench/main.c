/* vsprite-bench: vsprite beside its peers. docs/performance.md has the method. */
#include "cinema.h"
#include "overload.h"

#include <errno.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    EXIT_USAGE = 2
};

static const char help_text[] =
    "Usage: vsprite-bench [solo|crisp|battle|crowd|overload|cinema] [--json]\n"
    "\n"
    "Plays a scene, or all of them, with vsprite and with its peers, and prints the figures.\n"
    "The first run of a scene draws and encodes its clips, which takes a few minutes.\n"
    "\n"
    "  --json         for one scene a flat object; for all, an object of those by name\n"
    "  --rounds N     time everything this often and take the best (default: 3)\n"
    "  --seconds S    the length of the real-time loop (default: 30 for battle, else 5)\n"
    "  --quick        tiny clips and one short round: it shows that all runs, not how fast\n"
    "  --data FOLDER  where the clips are kept (default: " BENCH_DATA ")\n"
    "  --remake       make the clips again, as after a change to the encoder\n"
    "  -h, --help     print this\n"
    "  --version      print the version\n"
    "\n"
    "Exit status: 0 done, even if a target is missed; 1 failure; 2 wrong usage.\n";

typedef struct options {
    int first_scene, end_scene;
    bool json, quick, remake;
    const char *data_folder;
    run_options run;
} options;

static _Noreturn void finish(void) {
    if (fflush(stdout) != 0 || ferror(stdout)) {
        die("cannot write standard output: %s", strerror(errno));
    }
    exit(EXIT_SUCCESS);
}

static _Noreturn void refuse(const char *problem, const char *argument) {
    if (problem) {
        fprintf(stderr, "vsprite-bench: %s, not \"%s\"\n", problem, argument);
    }
    fputs("See \"vsprite-bench --help\".\n", stderr);
    exit(EXIT_USAGE);
}

static double number_within(const char *text, double least, double most, const char *problem) {
    char *end = NULL;
    double number = strtod(text, &end);
    if (*end || !(number >= least && number <= most)) {
        refuse(problem, text);
    }
    return number;
}

static void take_option(int letter, options *given) {
    switch (letter) {
    case 'h':
        fputs(help_text, stdout);
        finish();
    case 'v':
        printf("vsprite-bench %s\n", vsp_version());
        finish();
    case 'j':
        given->json = true;
        break;
    case 'q':
        given->quick = true;
        break;
    case 'm':
        given->remake = true;
        break;
    case 'd':
        given->data_folder = optarg;
        if (!*optarg) {
            refuse("--data takes a folder", optarg);
        }
        break;
    case 'r':
        given->run.rounds = (int)number_within(optarg, 1, 1000, "--rounds takes 1 to 1000");
        break;
    case 's':
        given->run.seconds = number_within(optarg, 0.1, 86400, "--seconds takes 0.1 to 86400");
        break;
    default:
        refuse(NULL, NULL); /* getopt has said why. */
    }
}

static options parse(int count, char **arguments) {
    static const struct option known[] = {{"help", no_argument, NULL, 'h'},
                                          {"version", no_argument, NULL, 'v'},
                                          {"json", no_argument, NULL, 'j'},
                                          {"quick", no_argument, NULL, 'q'},
                                          {"remake", no_argument, NULL, 'm'},
                                          {"data", required_argument, NULL, 'd'},
                                          {"rounds", required_argument, NULL, 'r'},
                                          {"seconds", required_argument, NULL, 's'},
                                          {0}};
    options given = {.end_scene = SCENE_KINDS, .data_folder = BENCH_DATA};
    for (int letter; (letter = getopt_long(count, arguments, "h", known, NULL)) != -1;) {
        take_option(letter, &given);
    }
    if (optind + 1 < count) {
        refuse("it takes one scene", arguments[optind + 1]);
    }
    if (optind < count) {
        while (strcmp(arguments[optind], scene_names[given.first_scene]) != 0) {
            if (++given.first_scene == SCENE_KINDS) {
                refuse("the scenes are solo, crisp, battle, crowd, overload and cinema", arguments[optind]);
            }
        }
        given.end_scene = given.first_scene + 1;
    }
    if (given.run.rounds == 0) {
        given.run.rounds = given.quick ? 1 : 3;
    }
    if (given.run.seconds == 0 && given.quick) {
        given.run.seconds = 1;
    }
    return given;
}

static void print_json(const figures *results, int first, int end) {
    if (end - first == 1) {
        figures_print_json(&results[first], 0);
    } else {
        for (int kind = first; kind < end; kind++) {
            printf("%s\n  \"%s\": ", kind == first ? "{" : ",", scene_names[kind]);
            figures_print_json(&results[kind], 2);
        }
        fputs("\n}", stdout);
    }
    putchar('\n');
}

int main(int count, char **arguments) {
    options given = parse(count, arguments);
    figures results[SCENE_KINDS];
    for (int kind = given.first_scene; kind < given.end_scene; kind++) {
        scene played;
        scene_open(&played, (scene_kind)kind, given.data_folder, given.quick, given.remake);
        (kind == SCENE_OVERLOAD ? run_overload
         : kind == SCENE_CINEMA ? run_cinema
                                : run_scene)(&played, given.run, &results[kind]);
        if (!given.json) {
            figures_print_table(&results[kind]);
        }
    }
    if (given.json) {
        print_json(results, given.first_scene, given.end_scene);
    }
    finish();
}
