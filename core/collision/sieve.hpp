#pragma once

#ifdef __x86_64__
#include <immintrin.h>
#endif

#include <array>
#include <bit>
#include <cstdint>

#include "core/geometry/bounds.hpp"

namespace moonbeam {

// A sieve looks at up to `width` segments of an index cell at once, in floats, and keeps those that a ray may
// touch. It errs only by keeping too many, and the exact test decides, so every sieve leads to the same bits.

/// A ray for sieving.
struct SieveRay {
    float x = 0;
    float y = 0;  ///< Its direction.
    float aside = 0;
    float along = 0;             ///< Its origin, across and along that direction.
    float margin = 0;            ///< Covers the touch distance and the rounding to floats.
    std::uint32_t left_out = 0;  ///< An item that is not wanted.
};

struct PortableSieve {
    static constexpr std::uint32_t width = 8;

    /// `ends` holds rows of `stride`: the items' a.x, a.y, b.x and b.y. Bits past the cell's end mean
    /// nothing.
    static std::uint32_t keep(const SieveRay& ray, const std::uint32_t* items, const float* ends,
                              std::size_t stride, float reach) {
        std::array<std::uint32_t, width> kept{};
        for (std::uint32_t i = 0; i < width; ++i) {
            const auto at = [&](std::size_t row) { return ends[row * stride + i]; };
            const float aside_a = ray.x * at(1) - ray.y * at(0) - ray.aside;
            const float aside_b = ray.x * at(3) - ray.y * at(2) - ray.aside;
            const float along_a = ray.x * at(0) + ray.y * at(1) - ray.along;
            const float along_b = ray.x * at(2) + ray.y * at(3) - ray.along;
            const float excess =
                std::max(std::max(std::min(aside_a, aside_b), -std::max(aside_a, aside_b)),
                         std::max(std::min(along_a, along_b) - reach, -std::max(along_a, along_b)));
            kept[i] = excess > ray.margin || items[i] == ray.left_out ? 0 : 1;
        }
        std::uint32_t bits = 0;
        for (std::uint32_t i = 0; i < width; ++i) bits |= kept[i] << i;
        return bits;
    }
};

#ifdef __x86_64__
/// The same in vector instructions. Use these only where `is_available` says so.
struct Avx2Sieve {
    static constexpr std::uint32_t width = 16;

    static bool is_available() { return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"); }

    [[gnu::target("avx2,fma")]] static std::uint32_t keep(const SieveRay& ray, const std::uint32_t* items,
                                                          const float* ends, std::size_t stride,
                                                          float reach) {
        return keep_eight(ray, items, ends, stride, reach) |
               keep_eight(ray, items + 8, ends + 8, stride, reach) << 8U;
    }

private:
    [[gnu::target("avx2,fma")]] static std::uint32_t keep_eight(const SieveRay& ray,
                                                                const std::uint32_t* items, const float* ends,
                                                                std::size_t stride, float reach) {
        const __m256 x = _mm256_set1_ps(ray.x);
        const __m256 y = _mm256_set1_ps(ray.y);
        const __m256 aside = _mm256_set1_ps(ray.aside);
        const __m256 along = _mm256_set1_ps(ray.along);
        const __m256 ax = _mm256_loadu_ps(ends);
        const __m256 ay = _mm256_loadu_ps(ends + stride);
        const __m256 bx = _mm256_loadu_ps(ends + 2 * stride);
        const __m256 by = _mm256_loadu_ps(ends + 3 * stride);
        const __m256 aside_a = _mm256_fmsub_ps(x, ay, _mm256_fmadd_ps(y, ax, aside));
        const __m256 aside_b = _mm256_fmsub_ps(x, by, _mm256_fmadd_ps(y, bx, aside));
        const __m256 along_a = _mm256_fmadd_ps(x, ax, _mm256_fmsub_ps(y, ay, along));
        const __m256 along_b = _mm256_fmadd_ps(x, bx, _mm256_fmsub_ps(y, by, along));
        const __m256 above =
            _mm256_max_ps(_mm256_min_ps(aside_a, aside_b), _mm256_min_ps(along_a, along_b) - reach);
        const __m256 below = _mm256_min_ps(_mm256_max_ps(aside_a, aside_b), _mm256_max_ps(along_a, along_b));
        const __m256 kept =
            _mm256_cmp_ps(_mm256_max_ps(above, -below), _mm256_set1_ps(ray.margin), _CMP_NGT_UQ);
        const __m256i left_out =
            _mm256_cmpeq_epi32(_mm256_loadu_si256(reinterpret_cast<const __m256i*>(items)),
                               _mm256_set1_epi32(static_cast<int>(ray.left_out)));
        return static_cast<std::uint32_t>(
            _mm256_movemask_ps(_mm256_andnot_ps(_mm256_castsi256_ps(left_out), kept)));
    }
};

struct Avx512Sieve {
    static constexpr std::uint32_t width = 16;

    static bool is_available() {
        return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
               __builtin_cpu_supports("bmi2");
    }

    [[gnu::target("avx512f")]] static std::uint32_t keep(const SieveRay& ray, const std::uint32_t* items,
                                                         const float* ends, std::size_t stride, float reach) {
        const __m512 ax = _mm512_loadu_ps(ends);
        const __m512 ay = _mm512_loadu_ps(ends + stride);
        const __m512 bx = _mm512_loadu_ps(ends + 2 * stride);
        const __m512 by = _mm512_loadu_ps(ends + 3 * stride);
        const __m512 x = _mm512_set1_ps(ray.x);
        const __m512 y = _mm512_set1_ps(ray.y);
        const __m512 aside = _mm512_set1_ps(ray.aside);
        const __m512 along = _mm512_set1_ps(ray.along);
        const __m512 aside_a = _mm512_fmsub_ps(x, ay, _mm512_fmadd_ps(y, ax, aside));
        const __m512 aside_b = _mm512_fmsub_ps(x, by, _mm512_fmadd_ps(y, bx, aside));
        const __m512 along_a = _mm512_fmadd_ps(x, ax, _mm512_fmsub_ps(y, ay, along));
        const __m512 along_b = _mm512_fmadd_ps(x, bx, _mm512_fmsub_ps(y, by, along));
        const __mmask16 wanted = _mm512_cmpneq_epi32_mask(_mm512_loadu_si512(items),
                                                          _mm512_set1_epi32(static_cast<int>(ray.left_out)));
        // The forms without a mask set off a false warning in g++ 12's own header.
        const __m512 above = _mm512_maskz_max_ps(wanted, _mm512_maskz_min_ps(wanted, aside_a, aside_b),
                                                 _mm512_maskz_min_ps(wanted, along_a, along_b) - reach);
        const __m512 below = _mm512_maskz_min_ps(wanted, _mm512_maskz_max_ps(wanted, aside_a, aside_b),
                                                 _mm512_maskz_max_ps(wanted, along_a, along_b));
        return _mm512_mask_cmp_ps_mask(wanted, _mm512_maskz_max_ps(wanted, above, -below),
                                       _mm512_set1_ps(ray.margin), _CMP_NGT_UQ);
    }
};

#endif

}  // namespace moonbeam
