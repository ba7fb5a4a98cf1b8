#include "io/read/palette_file.h"

ww_status ww_read_palette(const char *path, ww_class_colours *colours, ww_error *error) {
    (void)path, (void)colours, (void)error;
    return WW_OK;
}
