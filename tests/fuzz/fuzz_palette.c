#include "formats/formats.h"
#include "target.h"

static bool holds_only_colours(const ww_chosen_colour *colours, int count) {
    uint32_t bits = 0;
    for (int i = 0; i < count; i++) {
        bits |= colours[i].rgb;
    }
    return bits <= 0xffffff;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    if (count == 0) {
        return 0;
    }
    ww_class_colours colours = {0};
    ww_error error = {0};
    const bool kept_promise =
        ww_decode_palette(&(ww_file){"fuzz", bytes, count}, &colours, &error) == WW_OK
            ? holds_only_colours(colours.biomes, WW_BIOME_COUNT) &&
                  holds_only_colours(colours.koppen, WW_KOPPEN_COUNT)
            : is_refusal_of("'fuzz'", &error);
    require(kept_promise);
    return 0;
}
