// Text on its way out of a file or into one, the same in every locale.
#include <errno.h>
#include <string.h>

#include "formats/encode/encode.h"
#include "render/layers/layers.h"

ww_status ww_typed_text(const ww_file *file, const char *wanted, ww_text *text, ww_error *error) {
    *text = ww_without_byte_order_mark((ww_text){(const char *)file->bytes, file->count});
    if (file->count > WW_MOST_TEXT_FILE_BYTES) {
        return ww_fail(error, WW_BAD_FILE, "'%s' is past the limit of %d MB; give %s", file->name,
                       WW_MOST_TEXT_FILE_BYTES >> 20, wanted);
    }
    if (!g_utf8_validate_len(text->start, text->length, NULL)) {
        return ww_fail(error, WW_BAD_FILE,
                       "'%s' is not UTF-8 text; save it with the encoding UTF-8, or give %s",
                       file->name, wanted);
    }
    return WW_OK;
}

ww_status ww_flush_output(const ww_output *out, ww_error *error) {
    return fflush(out->stream) != 0 || ferror(out->stream)
               ? ww_fail_writing(out, g_strerror(errno), error)
               : WW_OK;
}

ww_status ww_encode_text(const ww_output *out, const char *text, ww_error *error) {
    (void)fputs(text, out->stream);
    return ww_flush_output(out, error);
}

void ww_append_xml(GString *xml, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *escaped = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(xml, escaped);
}

cairo_status_t ww_append_bytes(void *string, const unsigned char *bytes, unsigned int count) {
    g_string_append_len(string, (const char *)bytes, count);
    return CAIRO_STATUS_SUCCESS;
}

cairo_status_t ww_write_bytes(void *stream, const unsigned char *bytes, unsigned int count) {
    return fwrite(bytes, 1, count, stream) == count ? CAIRO_STATUS_SUCCESS
                                                    : CAIRO_STATUS_WRITE_ERROR;
}

char *ww_printable_line(const char *text) {
    return g_strdelimit(ww_printable_text(text), "\n", ' ');
}

char *ww_export_title(const ww_scene *scene) {
    return ww_printable_line(ww_own_title(scene)[0] ? ww_own_title(scene) : "Climate");
}

double ww_rounded(double value, int decimals) {
    return round(value * pow(10, decimals)) / pow(10, decimals) + 0.0;
}

ww_decimal ww_decimal_of(double value, int decimals) {
    const char format[] = {'%', '.', (char)('0' + decimals), 'f', '\0'};
    ww_decimal number;
    g_ascii_formatd(number.text, sizeof number.text, format, value);
    if (number.text[0] == '-' && !strpbrk(number.text, "123456789")) {
        memmove(number.text, number.text + 1, strlen(number.text));
    }
    return number;
}
