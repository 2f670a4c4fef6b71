/* Plays the script that verify.js describes into the current folder, and then provokes each failure.
 * It is compiled as C99 and as C++. */
#include <locale.h>
#include <math.h>
#include <stdlib.h>

static long allocations_left = -1; /* Exactly one allocation fails when this passes zero. */
static void* scarce_realloc(void* block, size_t size) {
    return allocations_left-- == 0 ? NULL : realloc(block, size);
}
#define MOONBEAM_REALLOC scarce_realloc
#define MOONBEAM_FREE free
#include "moonbeam_capture.h"

#define CHECK(condition) \
    ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #condition), exit(1)))

enum { FRAMES = 40, MOVERS = 30 };
static const char* const odd_text = "q\"b\\n\n\x01 \xc3\xa9 \xf0\x9f\x8c\x99 \xff";

static double next_number(int64_t* seed) {
    *seed = *seed * 48271 % 2147483647;
    return ldexp((double)(*seed - 1073741824) / 1234567, (int)(*seed % 160) - 90);
}

static void play(MoonbeamCapture* capture) {
    int64_t seed = 1;
    for (int frame = 0; frame < FRAMES; frame++) {
        const double segment[] = {0, 0, 1.5, frame < 20 ? 0.25 : 0.75};
        MoonbeamShape shape = moonbeam_shape("floor", segment, 2);
        shape.is_static = true;
        moonbeam_add_shape(capture, &shape);

        shape = moonbeam_shape(odd_text, segment, 2);
        if (frame % 10 >= 5) {
            shape.radius = 0.5;
            shape.skin = 0.125;
            shape.chain = shape.one_sided = shape.sensor = true;
            shape.body = odd_text;
            shape.category = 4;
            shape.mask = 6;
            shape.group = -2;
            shape.facing[1] = 1;
        }
        shape.teleport = frame == 37;
        moonbeam_add_shape(capture, &shape);

        for (int i = 0; i < MOVERS; i++) {
            if ((frame + i) % 7 == 0) continue;
            char id[32];
            snprintf(id, sizeof id, "mover-%d", i);
            shape = moonbeam_shape(id, segment, 1);
            shape.pose.x = next_number(&seed);
            shape.pose.y = next_number(&seed);
            shape.pose.angle = next_number(&seed);
            moonbeam_add_shape(capture, &shape);
        }
        if (frame % 3 == 0) {
            const double normal[] = {NAN, -INFINITY}, depth = INFINITY, point[] = {-0.0, 0.1};
            moonbeam_add_contact(capture, "floor", odd_text, normal, &depth);
            moonbeam_add_contact(capture, odd_text, "floor", NULL, NULL);
            moonbeam_ignore_pair(capture, "floor", odd_text);
            MoonbeamRay ray = moonbeam_ray(0.5, 1, 2, 3);
            moonbeam_add_ray(capture, &ray);
            ray.hit = "floor";
            ray.point = point;
            ray.mask = 5;
            ray.ignore = &odd_text;
            ray.ignore_count = 1;
            moonbeam_add_ray(capture, &ray);
            moonbeam_add_note(capture, odd_text);
            moonbeam_add_note(capture, "more");
        }
        moonbeam_end_frame(capture);
    }
}

static long size_of(const char* path) {
    FILE* file = fopen(path, "rb");
    CHECK(file && fseek(file, 0, SEEK_END) == 0);
    const long size = ftell(file);
    fclose(file);
    return size;
}

static void write_captures(void) {
    MoonbeamOptions options = moonbeam_options();
    options.y_up = true;
    options.margin = 0.5;
    MoonbeamCapture capture;
    CHECK(moonbeam_stream(&capture, "stream.jsonl", options));
    play(&capture);
    const long size_while_open = size_of("stream.jsonl");
    CHECK(moonbeam_close(&capture));
    CHECK(size_while_open == size_of("stream.jsonl"));

    const size_t limits[] = {1, 7, 39, 40, 100};
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++) {
        char path[32];
        snprintf(path, sizeof path, "last-%d.jsonl", (int)limits[i]);
        CHECK(moonbeam_keep_last(&capture, limits[i], options));
        play(&capture);
        CHECK(!moonbeam_save(&capture, "no-folder/last.jsonl") && capture.error);
        CHECK(!moonbeam_save(&capture, "/dev/full") && capture.error);
        CHECK(moonbeam_save(&capture, path));
        CHECK(moonbeam_close(&capture));
    }
}

static void provoke_failures(void) {
    MoonbeamCapture capture;
    const char* const unwritable[] = {"no-folder/stream.jsonl", "/dev/full"};
    for (int i = 0; i < 2; i++) {
        CHECK(!moonbeam_stream(&capture, unwritable[i], moonbeam_options()));
        play(&capture);
        CHECK(!moonbeam_close(&capture) && capture.error);
    }
    CHECK(!moonbeam_keep_last(&capture, 0, moonbeam_options()) && !moonbeam_close(&capture));
    CHECK(!moonbeam_keep_last(&capture, SIZE_MAX, moonbeam_options()) && !moonbeam_close(&capture));

    const double point[] = {0, 0};
    const MoonbeamShape shape = moonbeam_shape("twice", point, 1);
    CHECK(moonbeam_keep_last(&capture, 1, moonbeam_options()));
    moonbeam_add_shape(&capture, &shape);
    moonbeam_add_shape(&capture, &shape);
    CHECK(!moonbeam_end_frame(&capture) && !moonbeam_close(&capture));

    CHECK(!moonbeam_stream(&capture, NULL, moonbeam_options()) && !moonbeam_close(&capture));
    CHECK(moonbeam_keep_last(&capture, 1, moonbeam_options()) && !moonbeam_save(&capture, NULL));
    moonbeam_add_shape(&capture, NULL);
    CHECK(!moonbeam_end_frame(&capture) && !moonbeam_close(&capture));
    MoonbeamRay ray = moonbeam_ray(0, 0, 1, 1);
    ray.ignore_count = 1;
    CHECK(moonbeam_keep_last(&capture, 1, moonbeam_options()));
    moonbeam_add_ray(&capture, &ray);
    CHECK(!moonbeam_end_frame(&capture) && !moonbeam_close(&capture));

    /* Each allocation fails in turn, until a run needs fewer. */
    for (int streams = 0; streams < 2; streams++) {
        bool ran_out = true;
        for (long allowed = 0; ran_out; allowed++) {
            allocations_left = allowed;
            if (streams) moonbeam_stream(&capture, "scarce.jsonl", moonbeam_options());
            if (!streams) moonbeam_keep_last(&capture, 3, moonbeam_options());
            play(&capture);
            if (!streams) moonbeam_save(&capture, "scarce.jsonl");
            ran_out = allocations_left < 0;
            CHECK(moonbeam_close(&capture) == !ran_out);
            CHECK(ran_out ? strstr(capture.error, "memory") != NULL : allowed > 0);
        }
    }
}

int main(void) {
    CHECK(setlocale(LC_ALL, "") && strcmp(localeconv()->decimal_point, ",") == 0);
    write_captures();
    provoke_failures();
    return 0;
}
