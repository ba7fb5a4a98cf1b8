// OpenRaster and Krita files. Both are ZIP archives that hold, beside their layers, a PNG of the
// whole picture.
#include <zip.h>

#include "formats/image/decoding.h"

static bool read_member(void *member, uint8_t *bytes, size_t count) {
    return zip_fread(member, bytes, count) == (zip_int64_t)count;
}

static ww_status read_merged(ww_decoding *work, zip_t *archive) {
    const zip_int64_t index = zip_name_locate(archive, "mergedimage.png", 0);
    if (index < 0) {
        return ww_fail(work->error, WW_BAD_FILE,
                       "'%s' holds layers but no merged picture; export it as a PNG",
                       work->file->name);
    }
    zip_file_t *member = zip_fopen_index(archive, index, 0);
    if (!member) {
        return ww_refuse_damaged(work);
    }
    const ww_status status = ww_decode_png_stream(work, (ww_byte_stream){read_member, member});
    zip_fclose(member);
    return status;
}

ww_status ww_decode_layered(ww_decoding *work) {
    zip_source_t *bytes = zip_source_buffer_create(work->file->bytes, work->file->count, 0, NULL);
    zip_t *archive = bytes ? zip_open_from_source(bytes, ZIP_RDONLY, NULL) : NULL;
    if (!archive) {
        zip_source_free(bytes);
        return bytes ? ww_refuse_damaged(work) : ww_fail_memory(work->error);
    }
    const ww_status status = read_merged(work, archive);
    zip_discard(archive);
    return status;
}
