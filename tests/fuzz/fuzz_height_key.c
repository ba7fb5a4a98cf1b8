#include <math.h>

#include "formats/formats.h"
#include "target.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
    if (count == 0) {
        return 0;
    }
    ww_height_key key;
    ww_error error;
    if (ww_decode_height_key(&(ww_file){"key.txt", bytes, count}, &key, &error) != WW_OK) {
        require(is_refusal_of("key.txt", &error));
        return 0;
    }
    require(key.count >= 2 && key.count <= WW_MOST_KEY_COLOURS);
    for (int i = 0; i < key.count; i++) {
        require(key.rgb[i] <= 0xffffff && fabsf(key.height_m[i]) <= WW_HIGHEST_PEAK_M);
    }
    return 0;
}
