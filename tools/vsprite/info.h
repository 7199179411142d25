/* vsprite info. */
#ifndef VSP_CLI_INFO_H
#define VSP_CLI_INFO_H

#include <vsprite/vsprite.h>

void info_print_text(const vsp_clip_info *info);
void info_print_json(const vsp_clip_info *info);

#endif
