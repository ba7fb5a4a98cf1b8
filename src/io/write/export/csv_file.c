#include "io/write/export/csv_file.h"

#include <errno.h>
#include <stdio.h>

#include "io/output_notes.h"
#include "io/write/export/hex_facts.h"

typedef struct spreadsheet {
    const ww_scene *scene;
    ww_table_grid grid;
    ww_source_locator locator;
    GString *line;
    FILE *stream;
    const char *failure; // the first
} spreadsheet;

static void append_name(void *line, const ww_hex_fact *fact) {
    g_autofree char *name = ww_hex_fact_name(fact);
    g_string_append_printf(line, ",%s", name);
}

static void append_value(void *line, const ww_hex_fact *fact) {
    g_string_append_c((GString *)line, ',');
    g_string_append(line, fact->value);
}

static void finish_line(spreadsheet *file, const ww_table_hex *hex, ww_fact_visitor *append) {
    ww_visit_hex_facts(file->scene, &file->locator, hex, append, file->line);
    ww_visit_monthly_hex_facts(file->scene, hex, append, file->line);
    g_string_append(file->line, "\r\n");
    if (fputs(file->line->str, file->stream) == EOF) {
        file->failure = g_strerror(errno);
    }
}

// The letter keeps a spreadsheet from reading 0412 as 412, which quotes do not.
static void write_hex(void *context, const ww_table_hex *hex) {
    spreadsheet *file = context;
    if (hex->cell.column == 0 && hex->cell.row == 0) {
        g_string_assign(file->line, "hex");
        finish_line(file, hex, append_name);
    }
    if (!file->failure) {
        g_string_printf(file->line, "H%s", ww_table_number_of(&file->grid, hex->cell).text);
        finish_line(file, hex, append_value);
    }
}

static const char *write_file(FILE *stream, void *content) {
    spreadsheet *file = content;
    file->stream = stream;
    file->locator = ww_open_source_locator(file->scene);
    const ww_status status =
        ww_visit_table_hexes(file->scene->model, &file->grid, "writing", write_hex, file, NULL);
    ww_close_source_locator(&file->locator);
    if (status != WW_OK) {
        return status == WW_CANCELLED ? ww_write_cancelled : g_strerror(ENOMEM);
    }
    return file->failure;
}

ww_status ww_outputs_add_csv(ww_outputs *outputs, const ww_scene *scene, const char *path,
                             ww_error *error) {
    g_autoptr(GString) line = g_string_new("");
    spreadsheet file = {.scene = scene, .line = line};
    WW_TRY(ww_prepare_table(scene, &file.grid, error));
    const int most_rows = 1 << 20; // with the heading
    if (file.grid.columns * file.grid.rows >= most_rows) {
        ww_warn(scene->notes, "the table has more rows than a spreadsheet opens; {crop} to "
                              "the campaign's region, or give a larger {hex-size}");
    }
    return ww_outputs_add_stream(outputs, path, write_file, &file, error);
}
