/* The C recorder's digits, read back by strtod.   numbers_test [ROUNDS] */
#include <math.h>

#include "moonbeam_capture.h"

static unsigned long checked = 0;

static uint64_t random_bits(void) {
    static uint64_t state = 88172645463325252u;
    state ^= state << 13;
    state ^= state >> 7;
    return state ^= state << 17;
}

static void check(double value, const char* expected) {
    char text[MOONBEAM_NUMBER_SIZE + 1];
    char* end;
    *moonbeam_write_number(text, value) = 0;
    const double read = strtod(text, &end);
    checked++;
    if (expected ? strcmp(text, expected) == 0 : *end == 0 && memcmp(&read, &value, sizeof read) == 0) return;
    fprintf(stderr, "%a was written as %s\n", value, text);
    exit(1);
}

static void check_with_neighbours(double value) {
    check(nextafter(value, 0), NULL);
    check(value, NULL);
    check(-nextafter(value, INFINITY), NULL);
}

int main(int argc, char** argv) {
    check(0.1, "0.1");
    check(-1200, "-1200");
    check(0.00025, "0.00025");
    check(-0.0, "-0.0");
    check(NAN, "\"NaN\"");
    check(-INFINITY, "\"-Infinity\"");
    for (int exponent = -1074; exponent <= 1023; exponent++) check_with_neighbours(ldexp(1, exponent));
    for (int exponent = -20; exponent <= 20; exponent++) check_with_neighbours(pow(10, exponent));
    for (long round = argc > 1 ? atol(argv[1]) : 1000000; round > 0; round--) {
        /* The exponents reach past both ends of the fast range. */
        const double value =
            ldexp(1 + (double)(random_bits() >> 12) / 0x1p52, (int)(random_bits() % 96) - 41);
        check(value, NULL);
        check(-(float)value, NULL);
        check_with_neighbours((double)(random_bits() % 1000000 + 1) / pow(10, (double)(random_bits() % 12)));
        const uint64_t bits = random_bits();
        double any;
        memcpy(&any, &bits, sizeof any);
        if (round % 8 == 0 && isfinite(any)) check(any, NULL);
    }
    printf("%lu numbers read back exactly\n", checked);
    return 0;
}
