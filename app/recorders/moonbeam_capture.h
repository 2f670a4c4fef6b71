/* Records what a game's collision code saw and answered, for Moonbeam to show and to audit. C99 or C++.
 *
 *     MoonbeamCapture capture;
 *     moonbeam_stream(&capture, "game.jsonl", moonbeam_options());  // or moonbeam_keep_last
 *
 *     // On every frame, give every shape. Only what changed is written.
 *     MoonbeamShape hero = moonbeam_shape("hero", corners, 4);
 *     hero.pose.x = x;
 *     hero.pose.y = y;
 *     moonbeam_add_shape(&capture, &hero);
 *     moonbeam_add_contact(&capture, "floor", "hero", normal, &depth);
 *     moonbeam_end_frame(&capture);
 *
 *     if (!moonbeam_close(&capture)) puts(capture.error);
 *
 * Give the poses for which the contacts were found, before the shapes are pushed apart.
 *
 * A failure sets `error` and ends the recording, and later calls do nothing. One thread uses a capture at a
 * time. Names that begin with moonbeam_detail or MoonbeamDetail are private. */
#ifndef MOONBEAM_CAPTURE_H
#define MOONBEAM_CAPTURE_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Define both before the include to use the game's own allocator. */
#ifndef MOONBEAM_REALLOC
#define MOONBEAM_REALLOC realloc
#define MOONBEAM_FREE free
#endif

typedef struct {
    bool y_up;
    bool radians;
    bool lists_contacts; /* False for a game that records only shapes and rays. */
    double tolerance;
    double margin;
} MoonbeamOptions;

typedef struct {
    double x, y, angle;
} MoonbeamPose;

/* The members mean what the keys of the capture format mean. Start from moonbeam_shape. */
typedef struct {
    const char* id;
    const double* points; /* x, y, x, y, ... */
    size_t point_count;
    const char* body; /* May be NULL. */
    MoonbeamPose pose;
    double radius, skin;
    double facing[2]; /* Zero unless the shape is a one-way platform. */
    uint64_t category, mask;
    int group;
    bool chain, one_sided, is_static, sensor, teleport;
} MoonbeamShape;

/* Start from moonbeam_ray. */
typedef struct {
    double from[2], to[2];
    const char* hit;     /* NULL for a miss. */
    const double* point; /* May be NULL. */
    uint64_t mask;
    const char* const* ignore;
    size_t ignore_count;
} MoonbeamRay;

/* Growing bytes. `failed` stays set, so that one check a frame finds a lack of memory. */
typedef struct {
    char* data;
    size_t size, capacity;
    bool failed;
} MoonbeamDetailBytes;

typedef struct {
    MoonbeamShape shape; /* Its pointers lead into `storage`. */
    void* storage;
    bool present;
} MoonbeamDetailEntry;

/* Shapes in the order of their arrival, and a hash index of twice the capacity that holds positions + 1. */
typedef struct {
    MoonbeamDetailEntry* entries;
    size_t* index;
    size_t count, capacity;
} MoonbeamDetailTable;

typedef struct {
    MoonbeamDetailBytes line;
    MoonbeamDetailBytes changes; /* What the line says about shapes, in a form that needs no parser. */
    size_t answers_start;        /* Where the line has finished with shapes. */
} MoonbeamDetailFrame;

typedef struct {
    const char* error; /* NULL, or the latest failure. */
    uint64_t frame;    /* The number of the frame that is being given, from 0. */

    /* The rest is private. */
    bool recording;
    MoonbeamOptions options;
    FILE* file;
    MoonbeamDetailTable latest;
    MoonbeamDetailBytes shapes, removed, contacts, rays, ignored, note;
    MoonbeamDetailFrame current;
    MoonbeamDetailFrame* kept; /* Frame n is at n % kept_limit. */
    size_t kept_limit;
    MoonbeamDetailTable oldest; /* The shapes on the oldest kept frame. */
} MoonbeamCapture;

/* ---- Numbers ---- */

enum {
    MOONBEAM_NUMBER_SIZE = 40, /* Room for any number, also with a decimal sign of several bytes. */
    MOONBEAM_DETAIL_FRACTION_BITS = 52,
    MOONBEAM_DETAIL_EXPONENT_BIAS = 1023,
    /* Between these powers of two, which are about 1e-11 and 1e15, 128 bits hold the exact arithmetic. */
    MOONBEAM_DETAIL_LOWEST_FAST_EXPONENT = -36,
    MOONBEAM_DETAIL_HIGHEST_FAST_EXPONENT = 49
};

/* (a * b - less) >> shift, exactly, for a shift from 1 to 63 and a result that fits. */
static inline uint64_t moonbeam_detail_scale(uint64_t a, uint64_t b, uint64_t less, int shift) {
    const uint64_t a_low = a & UINT32_MAX, a_high = a >> 32, b_low = b & UINT32_MAX, b_high = b >> 32;
    const uint64_t middle = a_high * b_low + (a_low * b_low >> 32);
    const uint64_t other_middle = a_low * b_high + (middle & UINT32_MAX);
    const uint64_t low = a * b;
    const uint64_t high = a_high * b_high + (middle >> 32) + (other_middle >> 32) - (low < less ? 1u : 0u);
    return high << (64 - shift) | (low - less) >> shift;
}

/* Writes digits / 10^decimals, and returns the end. */
static inline char* moonbeam_detail_decimal(char* out, uint64_t digits, int decimals) {
    char reversed[MOONBEAM_NUMBER_SIZE];
    int count = 0;
    for (; digits >= 100; digits /= 100) {
        const unsigned pair = (unsigned)(digits % 100);
        reversed[count++] = (char)('0' + pair % 10);
        reversed[count++] = (char)('0' + pair / 10);
    }
    for (; digits > 0 || count <= decimals; digits /= 10) reversed[count++] = (char)('0' + digits % 10);
    while (count > decimals) *out++ = reversed[--count];
    if (decimals > 0) *out++ = '.';
    while (count > 0) *out++ = reversed[--count];
    return out;
}

/* Writes the decimal with the fewest places that is nearer to this double than to its neighbours. */
static inline char* moonbeam_detail_fast_number(char* out, uint64_t fraction, int exponent) {
    static const uint64_t powers_of_five[] = {1,       5,        25,        125,        625,
                                              3125,    15625,    78125,     390625,     1953125,
                                              9765625, 48828125, 244140625, 1220703125, 6103515625};
    /* 1233 / 4096 is log10(2), and the 12 keeps the dividend positive, so that the division rounds down. */
    const int magnitude = (exponent * 1233 + 12 * 4096) / 4096 - 12;
    /* With 17 digits or more, a whole number always lies between the two bounds below. */
    int decimals = 16 - magnitude;
    const uint64_t fives = powers_of_five[decimals / 2] * powers_of_five[decimals - decimals / 2];
    /* The unit is a quarter of the last bit, since below a power of two the neighbour is half as far. */
    const uint64_t quarters = (fraction | UINT64_C(1) << MOONBEAM_DETAIL_FRACTION_BITS) * 4;
    const int shift = MOONBEAM_DETAIL_FRACTION_BITS + 2 - exponent - decimals;
    uint64_t too_low = moonbeam_detail_scale(quarters - (fraction == 0 ? 1 : 2), fives, 0, shift);
    uint64_t highest = moonbeam_detail_scale(quarters + 2, fives, 1, shift);
    for (; decimals > 0 && highest / 10 > too_low / 10; decimals--) {
        highest /= 10;
        too_low /= 10;
    }
    return moonbeam_detail_decimal(out, (too_low + 1 + highest) / 2, decimals);
}

/* The C library's 17 digits, with a point for whatever decimal sign the locale has. */
static inline char* moonbeam_detail_slow_number(char* out, double value) {
    char text[MOONBEAM_NUMBER_SIZE];
    bool has_point = false;
    snprintf(text, sizeof text, "%.16e", value);
    for (const char* c = text; *c; c++) {
        if (strchr("0123456789+-e", *c)) {
            *out++ = *c;
        } else if (!has_point) {
            *out++ = '.';
            has_point = true;
        }
    }
    return out;
}

/* Writes JSON that reads back as the same double, without a closing zero, and returns its end. `out` has
 * room for MOONBEAM_NUMBER_SIZE bytes. It looks at bits, because -ffast-math removes tests for NaN. */
static inline char* moonbeam_write_number(char* out, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    const bool negative = bits >> 63 != 0;
    const uint64_t fraction = bits & ((UINT64_C(1) << MOONBEAM_DETAIL_FRACTION_BITS) - 1);
    const int exponent =
        (int)(bits << 1 >> (MOONBEAM_DETAIL_FRACTION_BITS + 1)) - MOONBEAM_DETAIL_EXPONENT_BIAS;
    if (exponent >= MOONBEAM_DETAIL_LOWEST_FAST_EXPONENT &&
        exponent <= MOONBEAM_DETAIL_HIGHEST_FAST_EXPONENT) {
        if (negative) *out++ = '-';
        return moonbeam_detail_fast_number(out, fraction, exponent);
    }
    const char* word;
    if (bits << 1 == 0) {
        word = negative ? "-0.0" : "0";
    } else if (exponent > MOONBEAM_DETAIL_EXPONENT_BIAS) {
        word = fraction != 0 ? "\"NaN\"" : negative ? "\"-Infinity\"" : "\"Infinity\"";
    } else {
        return moonbeam_detail_slow_number(out, value);
    }
    while (*word) *out++ = *word++;
    return out;
}

/* ---- JSON ---- */

static inline bool moonbeam_detail_reserve(MoonbeamDetailBytes* out, size_t more) {
    if (more <= out->capacity - out->size) return true;
    const size_t capacity = (out->size + more) * 2;
    char* data = out->failed || more > SIZE_MAX / 4 ? NULL : (char*)MOONBEAM_REALLOC(out->data, capacity);
    if (!data) {
        out->failed = true;
        return false;
    }
    out->data = data;
    out->capacity = capacity;
    return true;
}

static inline void moonbeam_detail_append(MoonbeamDetailBytes* out, const void* data, size_t size) {
    if (size == 0 || !moonbeam_detail_reserve(out, size)) return;
    memcpy(out->data + out->size, data, size);
    out->size += size;
}

static inline void moonbeam_detail_put(MoonbeamDetailBytes* out, const char* text) {
    moonbeam_detail_append(out, text, strlen(text));
}

static inline void moonbeam_detail_next_item(MoonbeamDetailBytes* list) {
    if (list->size > 0) moonbeam_detail_put(list, ",");
}

static inline void moonbeam_detail_put_number(MoonbeamDetailBytes* out, const char* before, double value) {
    moonbeam_detail_put(out, before);
    if (!moonbeam_detail_reserve(out, MOONBEAM_NUMBER_SIZE)) return;
    out->size = (size_t)(moonbeam_write_number(out->data + out->size, value) - out->data);
}

static inline void moonbeam_detail_put_whole(MoonbeamDetailBytes* out, const char* before, uint64_t value) {
    char text[MOONBEAM_NUMBER_SIZE];
    moonbeam_detail_put(out, before);
    moonbeam_detail_append(out, text, (size_t)(moonbeam_detail_decimal(text, value, 0) - text));
}

static inline void moonbeam_detail_put_flag(MoonbeamDetailBytes* out, const char* before, bool value) {
    moonbeam_detail_put(out, before);
    moonbeam_detail_put(out, value ? "true" : "false");
}

static inline void moonbeam_detail_put_point(MoonbeamDetailBytes* out, const char* before, double x,
                                             double y) {
    moonbeam_detail_put(out, before);
    moonbeam_detail_put_number(out, "[", x);
    moonbeam_detail_put_number(out, ",", y);
    moonbeam_detail_put(out, "]");
}

/* The length of the character at `c` if JSON can hold it as it is, which takes valid UTF-8, or else 0. */
static inline size_t moonbeam_detail_plain_length(const unsigned char* c) {
    if (*c < 0x80) return *c >= ' ' && *c != '"' && *c != '\\' ? 1 : 0;
    if (*c < 0xC2 || *c > 0xF4) return 0;
    const size_t length = *c < 0xE0 ? 2 : *c < 0xF0 ? 3 : 4;
    /* These limits rule out overlong forms, surrogates and what lies beyond Unicode. */
    if (c[1] < (*c == 0xE0 ? 0xA0 : *c == 0xF0 ? 0x90 : 0x80)) return 0;
    if (c[1] > (*c == 0xED ? 0x9F : *c == 0xF4 ? 0x8F : 0xBF)) return 0;
    for (size_t i = 2; i < length; i++) {
        if ((c[i] & 0xC0) != 0x80) return 0;
    }
    return length;
}

/* A byte that is not UTF-8 is taken as Latin-1. */
static inline void moonbeam_detail_put_escaped(MoonbeamDetailBytes* out, const char* text) {
    const unsigned char* c = (const unsigned char*)text;
    for (;; c++) {
        const unsigned char* start = c;
        for (size_t length; (length = moonbeam_detail_plain_length(c)) > 0;) c += length;
        moonbeam_detail_append(out, start, (size_t)(c - start));
        if (*c == 0) return;
        const char* hex = "0123456789abcdef";
        const char escape[] = {'\\', 'u', '0', '0', hex[*c / 16], hex[*c % 16]};
        moonbeam_detail_append(out, escape, sizeof escape);
    }
}

static inline void moonbeam_detail_put_text(MoonbeamDetailBytes* out, const char* before, const char* text) {
    moonbeam_detail_put(out, before);
    moonbeam_detail_put(out, text ? "\"" : "null");
    if (!text) return;
    moonbeam_detail_put_escaped(out, text);
    moonbeam_detail_put(out, "\"");
}

/* Moves `part` to the end of `out`, between the two texts. */
static inline void moonbeam_detail_put_part(MoonbeamDetailBytes* out, const char* before,
                                            MoonbeamDetailBytes* part, const char* after) {
    if (part->failed) out->failed = true;
    if (part->size == 0) return;
    moonbeam_detail_put(out, before);
    moonbeam_detail_append(out, part->data, part->size);
    moonbeam_detail_put(out, after);
    part->size = 0;
}

/* ---- Shapes, and what changed on them ---- */

/* A shape with the format's defaults. The recorder copies what the pointers lead to. */
static inline MoonbeamShape moonbeam_shape(const char* id, const double* points, size_t point_count) {
    MoonbeamShape shape;
    memset(&shape, 0, sizeof shape);
    shape.id = id;
    shape.points = points;
    shape.point_count = point_count;
    shape.category = 1;
    shape.mask = UINT64_MAX;
    return shape;
}

/* By bits, so that a NaN that stays is no change. */
static inline bool moonbeam_detail_differ(const double* a, const double* b, size_t count) {
    return memcmp(a, b, count * sizeof *a) != 0;
}

static inline bool moonbeam_detail_points_differ(const MoonbeamShape* a, const MoonbeamShape* b) {
    return a->point_count != b->point_count ||
           moonbeam_detail_differ(a->points, b->points, 2 * a->point_count);
}

static inline bool moonbeam_detail_bodies_differ(const MoonbeamShape* a, const MoonbeamShape* b) {
    return a->body && b->body ? strcmp(a->body, b->body) != 0 : a->body != b->body;
}

/* Adds to the list what makes `now` of `before`, which is NULL for a new shape. False if that is nothing. */
static inline bool moonbeam_detail_put_change(MoonbeamDetailBytes* list, const MoonbeamShape* before,
                                              const MoonbeamShape* now) {
    const MoonbeamShape defaults = moonbeam_shape(NULL, NULL, 0);
    const MoonbeamShape* old = before ? before : &defaults;
    const size_t start = list->size;
    moonbeam_detail_next_item(list);
    moonbeam_detail_put_text(list, "{\"id\":", now->id);
    const size_t keys_start = list->size;
    if (!before || moonbeam_detail_points_differ(before, now)) {
        for (size_t i = 0; i < now->point_count; i++) {
            moonbeam_detail_put_point(list, i ? "," : ",\"points\":[", now->points[2 * i],
                                      now->points[2 * i + 1]);
        }
        moonbeam_detail_put(list, "]");
    }
    if (moonbeam_detail_differ(&old->radius, &now->radius, 1)) {
        moonbeam_detail_put_number(list, ",\"radius\":", now->radius);
    }
    if (moonbeam_detail_differ(&old->skin, &now->skin, 1))
        moonbeam_detail_put_number(list, ",\"skin\":", now->skin);
    if (old->chain != now->chain) moonbeam_detail_put_flag(list, ",\"chain\":", now->chain);
    if (old->one_sided != now->one_sided) moonbeam_detail_put_flag(list, ",\"one_sided\":", now->one_sided);
    if (old->is_static != now->is_static) moonbeam_detail_put_flag(list, ",\"static\":", now->is_static);
    if (old->sensor != now->sensor) moonbeam_detail_put_flag(list, ",\"sensor\":", now->sensor);
    if (moonbeam_detail_bodies_differ(old, now)) moonbeam_detail_put_text(list, ",\"body\":", now->body);
    if (old->category != now->category) moonbeam_detail_put_whole(list, ",\"category\":", now->category);
    if (old->mask != now->mask) moonbeam_detail_put_whole(list, ",\"mask\":", now->mask);
    if (old->group != now->group) moonbeam_detail_put_number(list, ",\"group\":", now->group);
    if (moonbeam_detail_differ(old->facing, now->facing, 2)) {
        if (now->facing[0] == 0 && now->facing[1] == 0) {
            moonbeam_detail_put(list, ",\"facing\":null");
        } else {
            moonbeam_detail_put_point(list, ",\"facing\":", now->facing[0], now->facing[1]);
        }
    }
    if (moonbeam_detail_differ(&old->pose.x, &now->pose.x, 1) ||
        moonbeam_detail_differ(&old->pose.y, &now->pose.y, 1)) {
        moonbeam_detail_put_point(list, ",\"position\":", now->pose.x, now->pose.y);
    }
    if (moonbeam_detail_differ(&old->pose.angle, &now->pose.angle, 1)) {
        moonbeam_detail_put_number(list, ",\"angle\":", now->pose.angle);
    }
    if (before && now->teleport) moonbeam_detail_put(list, ",\"teleport\":true");
    if (list->size == keys_start) {
        list->size = start;
        return false;
    }
    moonbeam_detail_put(list, "}");
    return true;
}

/* The place in the index that holds the id, or else the free place for it. */
static inline size_t* moonbeam_detail_place(const MoonbeamDetailTable* table, const char* id) {
    uint32_t hash = 2166136261u; /* FNV-1a */
    for (const char* c = id; *c; c++) hash = (hash ^ (unsigned char)*c) * 16777619u;
    for (size_t i = hash;; i++) {
        size_t* place = &table->index[i & (2 * table->capacity - 1)];
        if (*place == 0 || strcmp(table->entries[*place - 1].shape.id, id) == 0) return place;
    }
}

static inline MoonbeamDetailEntry* moonbeam_detail_find(const MoonbeamDetailTable* table, const char* id) {
    const size_t found = table->count > 0 ? *moonbeam_detail_place(table, id) : 0;
    return found ? &table->entries[found - 1] : NULL;
}

static inline void moonbeam_detail_reindex(MoonbeamDetailTable* table) {
    memset(table->index, 0, 2 * table->capacity * sizeof *table->index);
    for (size_t i = 0; i < table->count; i++)
        *moonbeam_detail_place(table, table->entries[i].shape.id) = i + 1;
}

static inline bool moonbeam_detail_grow(MoonbeamDetailTable* table) {
    const size_t capacity = table->capacity ? 2 * table->capacity : 16;
    void* entries = MOONBEAM_REALLOC(table->entries, capacity * sizeof *table->entries);
    if (!entries) return false;
    table->entries = (MoonbeamDetailEntry*)entries;
    void* index = MOONBEAM_REALLOC(table->index, 2 * capacity * sizeof *table->index);
    if (!index) return false;
    table->index = (size_t*)index;
    table->capacity = capacity;
    moonbeam_detail_reindex(table);
    return true;
}

/* A packed shape has its points, its id and its body in one block. The size keeps doubles aligned. */
static inline size_t moonbeam_detail_packed_size(const MoonbeamShape* shape) {
    const size_t text_size = strlen(shape->id) + 1 + (shape->body ? strlen(shape->body) + 1 : 0);
    return (2 * shape->point_count + text_size / sizeof(double) + 1) * sizeof(double);
}

static inline void moonbeam_detail_pack(const MoonbeamShape* shape, void* block) {
    const size_t points_size = 2 * shape->point_count * sizeof(double), id_size = strlen(shape->id) + 1;
    if (points_size > 0) memcpy(block, shape->points, points_size);
    memcpy((char*)block + points_size, shape->id, id_size);
    if (shape->body) memcpy((char*)block + points_size + id_size, shape->body, strlen(shape->body) + 1);
}

static inline void moonbeam_detail_point_into(MoonbeamShape* shape, bool has_body, const void* block) {
    shape->points = (const double*)block;
    shape->id = (const char*)(shape->points + 2 * shape->point_count);
    shape->body = has_body ? shape->id + strlen(shape->id) + 1 : NULL;
}

/* Copies the shape into its entry, or into a new one if that is NULL. False if memory ran out. */
static inline bool moonbeam_detail_store(MoonbeamDetailTable* table, MoonbeamDetailEntry* entry,
                                         const MoonbeamShape* shape) {
    if (!entry && table->count == table->capacity && !moonbeam_detail_grow(table)) return false;
    void* storage = entry ? entry->storage : NULL;
    if (!entry || moonbeam_detail_points_differ(&entry->shape, shape) ||
        moonbeam_detail_bodies_differ(&entry->shape, shape)) {
        storage = MOONBEAM_REALLOC(storage, moonbeam_detail_packed_size(shape));
        if (!storage) return false;
        moonbeam_detail_pack(shape, storage);
    }
    if (!entry) {
        *moonbeam_detail_place(table, shape->id) = table->count + 1;
        entry = &table->entries[table->count++];
    }
    entry->shape = *shape;
    entry->storage = storage;
    entry->present = true;
    moonbeam_detail_point_into(&entry->shape, shape->body != NULL, storage);
    return true;
}

static inline void moonbeam_detail_drop_absent(MoonbeamDetailTable* table) {
    size_t count = 0;
    for (size_t i = 0; i < table->count; i++) {
        if (table->entries[i].present) {
            table->entries[count++] = table->entries[i];
        } else {
            MOONBEAM_FREE(table->entries[i].storage);
        }
    }
    if (count == table->count) return;
    table->count = count;
    moonbeam_detail_reindex(table);
}

static inline void moonbeam_detail_free_table(MoonbeamDetailTable* table) {
    for (size_t i = 0; i < table->count; i++) MOONBEAM_FREE(table->entries[i].storage);
    MOONBEAM_FREE(table->entries);
    MOONBEAM_FREE(table->index);
}

/* ---- The last frames ---- */

/* Notes a shape's new state for the time when this frame is the oldest. No points mean that it is gone. */
static inline void moonbeam_detail_log(MoonbeamCapture* capture, const MoonbeamShape* shape) {
    if (!capture->kept) return;
    MoonbeamDetailBytes* changes = &capture->current.changes;
    const size_t size = moonbeam_detail_packed_size(shape);
    moonbeam_detail_append(changes, shape, sizeof *shape);
    if (changes->failed || !moonbeam_detail_reserve(changes, size)) return;
    moonbeam_detail_pack(shape, changes->data + changes->size);
    changes->size += size;
}

static inline bool moonbeam_detail_replay(MoonbeamDetailTable* table, const MoonbeamDetailBytes* changes) {
    for (size_t at = 0; at < changes->size;) {
        MoonbeamShape shape;
        memcpy(&shape, changes->data + at, sizeof shape);
        moonbeam_detail_point_into(&shape, shape.body != NULL, changes->data + at + sizeof shape);
        at += sizeof shape + moonbeam_detail_packed_size(&shape);
        MoonbeamDetailEntry* entry = moonbeam_detail_find(table, shape.id);
        if (shape.point_count == 0) {
            if (entry) entry->present = false;
        } else if (!moonbeam_detail_store(table, entry, &shape)) {
            return false;
        }
    }
    moonbeam_detail_drop_absent(table);
    return true;
}

/* The finished frame takes the place of the oldest, whose memory serves the next one. */
static inline bool moonbeam_detail_keep(MoonbeamCapture* capture) {
    MoonbeamDetailFrame* place = &capture->kept[capture->frame % capture->kept_limit];
    const MoonbeamDetailFrame dropped = *place;
    *place = capture->current;
    capture->current = dropped;
    if (capture->frame > 0 && capture->frame < capture->kept_limit) return true;
    const uint64_t oldest = capture->frame == 0 ? 0 : (capture->frame + 1) % capture->kept_limit;
    return moonbeam_detail_replay(&capture->oldest, &capture->kept[oldest].changes);
}

/* ---- Files ---- */

#define MOONBEAM_DETAIL_NO_MEMORY "the recorder ran out of memory"
#define MOONBEAM_DETAIL_CANNOT_OPEN "the capture file cannot be opened for writing"
#define MOONBEAM_DETAIL_CANNOT_WRITE "the capture file cannot be written"

static inline bool moonbeam_detail_fail(MoonbeamCapture* capture, const char* error) {
    capture->error = error;
    capture->recording = false;
    return false;
}

/* Returns NULL or the failure. */
static inline const char* moonbeam_detail_write(FILE* file, const MoonbeamDetailBytes* bytes) {
    if (bytes->failed) return MOONBEAM_DETAIL_NO_MEMORY;
    const bool written = fwrite(bytes->data, 1, bytes->size, file) == bytes->size && fflush(file) == 0;
    return written ? NULL : MOONBEAM_DETAIL_CANNOT_WRITE;
}

static inline void moonbeam_detail_put_header(MoonbeamDetailBytes* out, const MoonbeamOptions* options) {
    moonbeam_detail_put_flag(out, "{\"format\":\"moonbeam-capture\",\"version\":1,\"y_up\":", options->y_up);
    moonbeam_detail_put_flag(out, ",\"radians\":", options->radians);
    moonbeam_detail_put_number(out, ",\"tolerance\":", options->tolerance);
    moonbeam_detail_put_number(out, ",\"margin\":", options->margin);
    moonbeam_detail_put(out, "}\n");
}

static inline void moonbeam_detail_start(MoonbeamCapture* capture, MoonbeamOptions options) {
    memset(capture, 0, sizeof *capture);
    capture->options = options;
    capture->recording = true;
}

/* ---- The calls of a game. Those that return a bool return false on failure. ---- */

/* The format's defaults: y runs down, and angles are degrees. */
static inline MoonbeamOptions moonbeam_options(void) {
    const MoonbeamOptions options = {false, false, true, 0.0001, 0};
    return options;
}

/* Starts a capture that writes each frame as it ends. */
static inline bool moonbeam_stream(MoonbeamCapture* capture, const char* path, MoonbeamOptions options) {
    moonbeam_detail_start(capture, options);
    capture->file = path ? fopen(path, "wb") : NULL;
    if (!capture->file) return moonbeam_detail_fail(capture, MOONBEAM_DETAIL_CANNOT_OPEN);
    setvbuf(capture->file, NULL, _IONBF, 0); /* A line is then one call of the system. */
    moonbeam_detail_put_header(&capture->current.line, &options);
    const char* error = moonbeam_detail_write(capture->file, &capture->current.line);
    return !error || moonbeam_detail_fail(capture, error);
}

/* Starts a capture that keeps the last frames in memory for moonbeam_save. */
static inline bool moonbeam_keep_last(MoonbeamCapture* capture, size_t frames, MoonbeamOptions options) {
    moonbeam_detail_start(capture, options);
    if (frames == 0) return moonbeam_detail_fail(capture, "at least one frame must be kept");
    if (frames <= SIZE_MAX / 2 / sizeof *capture->kept) {
        capture->kept = (MoonbeamDetailFrame*)MOONBEAM_REALLOC(NULL, frames * sizeof *capture->kept);
    }
    if (!capture->kept) return moonbeam_detail_fail(capture, MOONBEAM_DETAIL_NO_MEMORY);
    memset(capture->kept, 0, frames * sizeof *capture->kept);
    capture->kept_limit = frames;
    return true;
}

/* Says that the shape exists on this frame. A shape that a frame does not give is removed. */
static inline void moonbeam_add_shape(MoonbeamCapture* capture, const MoonbeamShape* shape) {
    if (!capture->recording) return;
    if (!shape || !shape->id || !shape->points || shape->point_count == 0) {
        moonbeam_detail_fail(capture, "a shape has no id or no points");
        return;
    }
    MoonbeamDetailEntry* entry = moonbeam_detail_find(&capture->latest, shape->id);
    if (entry && entry->present) {
        moonbeam_detail_fail(capture, "two shapes of one frame have the same id");
        return;
    }
    if (entry) entry->present = true;
    if (!moonbeam_detail_put_change(&capture->shapes, entry ? &entry->shape : NULL, shape)) return;
    moonbeam_detail_log(capture, shape);
    if (!moonbeam_detail_store(&capture->latest, entry, shape)) {
        moonbeam_detail_fail(capture, MOONBEAM_DETAIL_NO_MEMORY);
    }
}

/* Moving `b` by depth times the normal (x, y) parts the two. Either is NULL if the game does not know it. */
static inline void moonbeam_add_contact(MoonbeamCapture* capture, const char* a, const char* b,
                                        const double* normal, const double* depth) {
    if (!capture->recording) return;
    MoonbeamDetailBytes* list = &capture->contacts;
    moonbeam_detail_next_item(list);
    moonbeam_detail_put_text(list, "{\"a\":", a);
    moonbeam_detail_put_text(list, ",\"b\":", b);
    if (normal) moonbeam_detail_put_point(list, ",\"normal\":", normal[0], normal[1]);
    if (depth) moonbeam_detail_put_number(list, ",\"depth\":", *depth);
    moonbeam_detail_put(list, "}");
}

/* A ray that sees every shape and hit none. */
static inline MoonbeamRay moonbeam_ray(double from_x, double from_y, double to_x, double to_y) {
    const MoonbeamRay ray = {{from_x, from_y}, {to_x, to_y}, NULL, NULL, UINT64_MAX, NULL, 0};
    return ray;
}

static inline void moonbeam_add_ray(MoonbeamCapture* capture, const MoonbeamRay* ray) {
    if (!capture->recording) return;
    if (!ray || (ray->ignore_count > 0 && !ray->ignore)) {
        moonbeam_detail_fail(capture, "a ray or its list of shapes to ignore is missing");
        return;
    }
    MoonbeamDetailBytes* list = &capture->rays;
    moonbeam_detail_next_item(list);
    moonbeam_detail_put_point(list, "{\"from\":", ray->from[0], ray->from[1]);
    moonbeam_detail_put_point(list, ",\"to\":", ray->to[0], ray->to[1]);
    moonbeam_detail_put_text(list, ",\"hit\":", ray->hit);
    if (ray->hit && ray->point) moonbeam_detail_put_point(list, ",\"point\":", ray->point[0], ray->point[1]);
    if (ray->mask != UINT64_MAX) moonbeam_detail_put_whole(list, ",\"mask\":", ray->mask);
    for (size_t i = 0; i < ray->ignore_count; i++) {
        moonbeam_detail_put_text(list, i ? "," : ",\"ignore\":[", ray->ignore[i]);
    }
    moonbeam_detail_put(list, ray->ignore_count > 0 ? "]}" : "}");
}

/* Says that the game lets the two pass through each other on this frame. */
static inline void moonbeam_ignore_pair(MoonbeamCapture* capture, const char* a, const char* b) {
    if (!capture->recording) return;
    moonbeam_detail_next_item(&capture->ignored);
    moonbeam_detail_put_text(&capture->ignored, "[", a);
    moonbeam_detail_put_text(&capture->ignored, ",", b);
    moonbeam_detail_put(&capture->ignored, "]");
}

/* Adds a line to this frame's note. */
static inline void moonbeam_add_note(MoonbeamCapture* capture, const char* text) {
    if (!capture->recording || !text) return;
    if (capture->note.size > 0) moonbeam_detail_put(&capture->note, "\\n");
    moonbeam_detail_put_escaped(&capture->note, text);
}

static inline bool moonbeam_end_frame(MoonbeamCapture* capture) {
    if (!capture->recording) return false;
    MoonbeamDetailTable* latest = &capture->latest;
    for (size_t i = 0; i < latest->count; i++) {
        if (latest->entries[i].present) continue;
        const MoonbeamShape gone = moonbeam_shape(latest->entries[i].shape.id, NULL, 0);
        moonbeam_detail_put_text(&capture->removed, capture->removed.size > 0 ? "," : "", gone.id);
        moonbeam_detail_log(capture, &gone);
    }
    moonbeam_detail_drop_absent(latest);
    for (size_t i = 0; i < latest->count; i++) latest->entries[i].present = false;

    MoonbeamDetailBytes* line = &capture->current.line;
    line->size = 0;
    moonbeam_detail_put_whole(line, "{\"frame\":", capture->frame);
    moonbeam_detail_put_part(line, ",\"removed\":[", &capture->removed, "]");
    moonbeam_detail_put_part(line, ",\"shapes\":[", &capture->shapes, "]");
    capture->current.answers_start = line->size;
    if (capture->options.lists_contacts && capture->contacts.size == 0)
        moonbeam_detail_put(line, ",\"contacts\":[]");
    moonbeam_detail_put_part(line, ",\"contacts\":[", &capture->contacts, "]");
    moonbeam_detail_put_part(line, ",\"ignored\":[", &capture->ignored, "]");
    moonbeam_detail_put_part(line, ",\"rays\":[", &capture->rays, "]");
    moonbeam_detail_put_part(line, ",\"note\":\"", &capture->note, "\"");
    moonbeam_detail_put(line, "}\n");

    if (capture->file) {
        const char* error = moonbeam_detail_write(capture->file, line);
        if (error) return moonbeam_detail_fail(capture, error);
    } else if (line->failed || capture->current.changes.failed || !moonbeam_detail_keep(capture)) {
        return moonbeam_detail_fail(capture, MOONBEAM_DETAIL_NO_MEMORY);
    }
    capture->current.changes.size = 0;
    capture->frame++;
    return true;
}

/* Writes the kept frames, the first of them with every shape. Recording goes on, even if this fails. */
static inline bool moonbeam_save(MoonbeamCapture* capture, const char* path) {
    if (!capture->recording) return false;
    FILE* file = capture->kept && path ? fopen(path, "wb") : NULL;
    if (!file) {
        capture->error =
            capture->kept ? MOONBEAM_DETAIL_CANNOT_OPEN : "a streamed capture keeps no frames to save";
        return false;
    }
    const uint64_t first = capture->frame > capture->kept_limit ? capture->frame - capture->kept_limit : 0;
    MoonbeamDetailBytes start = {NULL, 0, 0, false}, shapes = {NULL, 0, 0, false};
    moonbeam_detail_put_header(&start, &capture->options);
    if (capture->frame > 0) {
        const MoonbeamDetailFrame* frame = &capture->kept[first % capture->kept_limit];
        for (size_t i = 0; i < capture->oldest.count; i++) {
            moonbeam_detail_put_change(&shapes, NULL, &capture->oldest.entries[i].shape);
        }
        moonbeam_detail_put_whole(&start, "{\"frame\":", first);
        moonbeam_detail_put_part(&start, ",\"shapes\":[", &shapes, "]");
        moonbeam_detail_append(&start, frame->line.data + frame->answers_start,
                               frame->line.size - frame->answers_start);
    }
    const char* error = moonbeam_detail_write(file, &start);
    for (uint64_t frame = first + 1; frame < capture->frame && !error; frame++) {
        error = moonbeam_detail_write(file, &capture->kept[frame % capture->kept_limit].line);
    }
    if (fclose(file) != 0 && !error) error = MOONBEAM_DETAIL_CANNOT_WRITE;
    MOONBEAM_FREE(start.data);
    MOONBEAM_FREE(shapes.data);
    capture->error = error;
    return !error;
}

/* Frees everything, also after a failure. `error` can still be read. */
static inline bool moonbeam_close(MoonbeamCapture* capture) {
    const char* error = capture->error;
    if (capture->file && fclose(capture->file) != 0 && !error) error = MOONBEAM_DETAIL_CANNOT_WRITE;
    for (size_t i = 0; i < capture->kept_limit; i++) {
        MOONBEAM_FREE(capture->kept[i].line.data);
        MOONBEAM_FREE(capture->kept[i].changes.data);
    }
    void* blocks[] = {capture->shapes.data,       capture->removed.data,         capture->contacts.data,
                      capture->rays.data,         capture->ignored.data,         capture->note.data,
                      capture->current.line.data, capture->current.changes.data, capture->kept};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) MOONBEAM_FREE(blocks[i]);
    moonbeam_detail_free_table(&capture->latest);
    moonbeam_detail_free_table(&capture->oldest);
    memset(capture, 0, sizeof *capture);
    capture->error = error;
    return !error;
}

#endif
