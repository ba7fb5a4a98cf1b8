// Deflate (RFC 1951) for the filtered rows of a picture, which hold small numbers and runs of
// zeros, but few other repeats. Looking for none is several times as quick as zlib's quickest.
#include <string.h>

#include "formats/encode/encode.h"

enum {
    END_OF_BLOCK = 256,
    SYMBOLS = 286, // bytes, the end, and the lengths of runs
    GROUP_BYTES = 4,
    MOST_CODE_BITS = 14, // so that a group's codes fit one write
    LONGEST_RUN = 258,
};

typedef struct code {
    uint32_t bits, length; // the first bit is the lowest
} code;

typedef struct bit_writer {
    uint8_t *next;
    uint64_t bits;
    uint32_t count;
} bit_writer;

WW_INLINE void add_bits(bit_writer *out, code word) {
    out->bits |= (uint64_t)word.bits << out->count;
    out->count += word.length;
}

WW_INLINE void flush(bit_writer *out) {
    memcpy(out->next, &(uint64_t){GUINT64_TO_LE(out->bits)}, sizeof out->bits);
    out->next += out->count / 8;
    out->bits >>= out->count & ~7U;
    out->count %= 8;
}

WW_INLINE void put(bit_writer *out, code word) {
    add_bits(out, word);
    flush(out);
}

static code reversed(uint32_t bits, uint32_t length) {
    code word = {0, length};
    for (uint32_t bit = 0; bit < length; bit++) {
        word.bits = word.bits << 1 | (bits >> bit & 1);
    }
    return word;
}

// Huffman's method. The floor under the counts keeps codes short. Returns the longest.
static uint32_t find_lengths(const uint32_t counts[SYMBOLS], float least, code codes[SYMBOLS]) {
    uint64_t keys[SYMBOLS + 1];
    ww_heap heap = {keys, 0};
    float weights[2 * SYMBOLS];
    int parents[2 * SYMBOLS];
    int node = 0;
    for (; node < SYMBOLS; node++) {
        weights[node] = ww_max((float)counts[node], least);
        ww_heap_push(&heap, weights[node], node);
    }
    for (; heap.count > 1; node++) {
        const int first = ww_heap_pop(&heap);
        const int second = ww_heap_pop(&heap);
        parents[first] = parents[second] = node;
        weights[node] = weights[first] + weights[second];
        ww_heap_push(&heap, weights[node], node);
    }
    uint32_t longest = 0;
    for (int symbol = 0; symbol < SYMBOLS; symbol++) {
        codes[symbol].length = 0;
        for (int at = symbol; at != node - 1; at = parents[at]) {
            codes[symbol].length++;
        }
        longest = MAX(longest, codes[symbol].length);
    }
    return longest;
}

static void find_codes(const uint32_t counts[SYMBOLS], code codes[SYMBOLS]) {
    float least = 1;
    while (find_lengths(counts, least, codes) > MOST_CODE_BITS) {
        least *= 4;
    }
    for (uint32_t length = 1, next = 0; length <= MOST_CODE_BITS; length++, next *= 2) {
        for (int symbol = 0; symbol < SYMBOLS; symbol++) {
            if (codes[symbol].length == length) {
                codes[symbol] = reversed(next++, length);
            }
        }
    }
}

// Each code's length is itself given in four bits. The two distances have a bit each.
static void put_header(bit_writer *out, const code codes[SYMBOLS]) {
    const int length_symbols = 19; // the first three, for repeats, are not used
    put(out, (code){2 << 1, 3});   // a block with codes of its own, which is not the last
    put(out, (code){SYMBOLS - 257, 5});
    put(out, (code){2 - 1, 5});
    put(out, (code){length_symbols - 4, 4});
    for (int i = 0; i < length_symbols; i++) {
        put(out, (code){i < 3 ? 0 : 4, 3});
    }
    for (int symbol = 0; symbol < SYMBOLS + 2; symbol++) {
        put(out, reversed(symbol < SYMBOLS ? codes[symbol].length : 1, 4));
    }
}

// How many zeros at an index repeat one before it; 0 if they are too few to be worth a run.
WW_INLINE uint32_t run_at(const uint8_t *bytes, size_t index, size_t count) {
    static const uint8_t zeros[8] = {0};
    const size_t most = MIN(count - index, LONGEST_RUN);
    uint32_t known = 0; // with the one before
    while (index > 0 && known + sizeof zeros <= most + 1 &&
           memcmp(bytes + index - 1 + known, zeros, sizeof zeros) == 0) {
        known += sizeof zeros;
    }
    while (known > 0 && known <= most && bytes[index - 1 + known] == 0) {
        known++;
    }
    return known - (known > 0);
}

// Also gives the bits that follow it: the rest of the length, and then the distance of 1.
WW_INLINE uint32_t symbol_of_run(uint32_t run, code *rest) {
    const uint32_t excess = run - 3;
    const uint32_t bits = g_bit_storage(excess >> 2) - 1;
    if (run == LONGEST_RUN) {
        *rest = (code){0, 1};
        return SYMBOLS - 1;
    }
    *rest = (code){excess & ((1U << bits) - 1), bits + 1};
    return END_OF_BLOCK + 1 + 4 * bits + (excess >> bits);
}

// A tally for each byte of a group, or each addition would wait for the last.
static void count_symbols(const uint8_t *bytes, size_t count, uint32_t counts[SYMBOLS]) {
    uint32_t tallies[GROUP_BYTES][256] = {0};
    for (size_t index = 0; index + GROUP_BYTES <= count;) {
        const uint32_t run = run_at(bytes, index, count);
        if (run > 0) {
            counts[symbol_of_run(run, &(code){0})]++;
        }
        for (int i = 0; run == 0 && i < GROUP_BYTES; i++) {
            tallies[i][bytes[index + i]]++;
        }
        index += run > 0 ? run : GROUP_BYTES;
    }
    for (int i = 0; i < GROUP_BYTES * 256; i++) {
        counts[i % 256] += tallies[i / 256][i % 256];
    }
}

WW_VECTORISED size_t ww_deflate_rows(const uint8_t *bytes, size_t count, bool ends_stream,
                                     uint8_t *packed) {
    uint32_t counts[SYMBOLS] = {0};
    code codes[SYMBOLS];
    count_symbols(bytes, count, counts);
    find_codes(counts, codes);
    bit_writer header = {packed, 0, 0};
    put_header(&header, codes);
    bit_writer out = header; // which can stay in registers
    size_t index = 0;
    while (index + GROUP_BYTES <= count) {
        const uint32_t run = run_at(bytes, index, count);
        if (run > 0) {
            code rest;
            add_bits(&out, codes[symbol_of_run(run, &rest)]);
            add_bits(&out, rest);
        }
        for (int i = 0; run == 0 && i < GROUP_BYTES; i++) {
            add_bits(&out, codes[bytes[index + i]]);
        }
        flush(&out);
        index += run > 0 ? run : GROUP_BYTES;
    }
    for (; index < count; index++) {
        put(&out, codes[bytes[index]]);
    }
    put(&out, codes[END_OF_BLOCK]);
    // An empty stored block brings the stream to a whole byte.
    put(&out, (code){ends_stream, 3});
    put(&out, (code){0, (8 - out.count) % 8});
    put(&out, (code){0xffff0000, 32});
    return (size_t)(out.next - packed);
}
