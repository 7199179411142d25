/* vsprite: describes clips, and exports their frames. */
#include "export.h"
#include "info.h"
#include "report.h"
#include "system.h"

#include <stdio.h>
#include <stdlib.h>

static bool run_command(const options *given) {
    reader source;
    bool done = reader_open(&source, given);
    if (done && given->command == COMMAND_EXPORT) {
        done = export_frames(&source);
    } else if (done) {
        (given->json ? info_print_json : info_print_text)(source.info);
    }
    reader_close(&source);
    return done;
}

int main(int count, char **arguments) {
    system_start();
    options given;
    if (!options_parse(count, arguments, &given)) {
        fputs("See \"vsprite --help\".\n", stderr);
        return EXIT_USAGE;
    }
    if (given.help) {
        fputs(help_text, stdout);
    } else if (given.version) {
        printf("vsprite %s\n", vsp_version());
    } else if (!run_command(&given)) {
        return EXIT_FAILURE;
    }
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fail_on_file("write", "standard output");
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
