/* What the C recorder costs a game, in milliseconds a frame: 200 shapes that all move and turn by arbitrary
 * doubles, and 100 contacts with normals and depths.
 *
 *     cc -O2 -I app/recorders tests/engines/record_cost.c -o record_cost && ./record_cost FILE [FRAMES] */
#define _POSIX_C_SOURCE 200809L
#include <time.h>

#include "moonbeam_capture.h"

enum { SHAPES = 200, CONTACTS = 100, DEFAULT_FRAMES = 3600, KEPT_FRAMES = 600, ID_SIZE = 24 };

static double milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

/* Between -size and size, with all 53 bits in use. */
static double arbitrary(double size) {
    static uint64_t state = 1;
    state = state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return ((double)(state >> 11) / 0x1p52 - 1) * size;
}

static int by_size(const void* a, const void* b) {
    return (*(const double*)a > *(const double*)b) - (*(const double*)a < *(const double*)b);
}

static bool measure(const char* mode, MoonbeamCapture* capture, double* times, size_t frames) {
    static const double corners[] = {-0.5, -0.5, 0.5, -0.5, 0.5, 0.5, -0.5, 0.5};
    char ids[SHAPES][ID_SIZE];
    for (int i = 0; i < SHAPES; i++) snprintf(ids[i], ID_SIZE, "crate-%d", i);
    double total = 0;
    for (size_t frame = 0; frame < frames; frame++) {
        const double start = milliseconds();
        for (int i = 0; i < SHAPES; i++) {
            MoonbeamShape shape = moonbeam_shape(ids[i], corners, 4);
            shape.pose = (MoonbeamPose){arbitrary(100), arbitrary(100), arbitrary(3)};
            moonbeam_add_shape(capture, &shape);
        }
        for (int i = 0; i < CONTACTS; i++) {
            const double normal[] = {arbitrary(1), arbitrary(1)}, depth = arbitrary(0.01);
            moonbeam_add_contact(capture, ids[i], ids[SHAPES - 1 - i], normal, &depth);
        }
        moonbeam_end_frame(capture);
        times[frame] = milliseconds() - start;
        total += times[frame];
    }
    if (!moonbeam_close(capture)) {
        fprintf(stderr, "%s\n", capture->error);
        return false;
    }
    qsort(times, frames, sizeof *times, by_size);
    printf("%s: mean %.3f, median %.3f, 99th percentile %.3f ms a frame\n", mode, total / (double)frames,
           times[frames / 2], times[frames * 99 / 100]);
    return true;
}

int main(int argc, char** argv) {
    const size_t frames = argc > 2 ? strtoul(argv[2], NULL, 10) : DEFAULT_FRAMES;
    double* times = argc > 1 && frames > 0 ? calloc(frames, sizeof *times) : NULL;
    if (!times) {
        fputs("usage: record_cost FILE [FRAMES]\n", stderr);
        return 2;
    }
    MoonbeamCapture capture;
    moonbeam_stream(&capture, argv[1], moonbeam_options());
    bool measured = measure("streamed", &capture, times, frames);
    moonbeam_keep_last(&capture, KEPT_FRAMES, moonbeam_options());
    measured = measure("last 600", &capture, times, frames) && measured;
    free(times);
    return measured ? 0 : 1;
}
