#pragma once

#ifdef __x86_64__
#include <immintrin.h>
#endif

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <limits>
#include <span>

// The sieve looks at all segments of an index cell side by side, in floats and without a branch, and says
// which of them a ray may touch first. Its distances are never too long, and exact arithmetic has the last
// word, so floats have no effect on a result.
namespace moonbeam {

/// Eight segments, each as its middle and the arm from there to an end. A curve is a disc that covers it.
struct alignas(64) SieveBlock {
    static constexpr std::uint32_t width = 8;
    using Row = std::array<float, width>;

    Row x{};
    Row y{};
    Row arm_x{};
    Row arm_y{};
    Row radius{-unused, -unused, -unused, -unused, -unused, -unused, -unused, -unused};
    std::array<std::uint32_t, width> item{};

private:
    static constexpr float unused = std::numeric_limits<float>::infinity();
};

struct SieveRay {
    float x = 0;
    float y = 0;
    float way_x = 0;
    float way_y = 0;
    float margin = 0;            ///< Covers the touching distance and all rounding.
    std::uint32_t left_out = 0;  ///< An item that is not wanted.
};

/// From how far along the ray `item` may touch it, and from how far any other may.
struct Sifted {
    std::uint32_t item = 0;
    float first = std::numeric_limits<float>::infinity();
    float second = std::numeric_limits<float>::infinity();
};

/// What any processor can do at once.
struct FourLanes {
    static constexpr std::uint32_t count = 4;
    using Floats = float __attribute__((vector_size(16)));
    using Words = std::uint32_t __attribute__((vector_size(16)));

    static void take_product(Floats& from, const Floats& first, const Floats& second) {
        from -= first * second;
    }
    static void take_product(Floats& from, float first, const Floats& second) { from -= first * second; }

    [[gnu::always_inline]] static void spread_least(Words& words) {
        Words other = __builtin_shufflevector(words, words, 2, 3, 0, 1);
        words = other < words ? other : words;
        other = __builtin_shufflevector(words, words, 1, 0, 3, 2);
        words = other < words ? other : words;
    }
};

#ifdef __x86_64__
/// For code that is compiled for AVX2 and FMA.
struct EightLanes {
    static constexpr std::uint32_t count = 8;
    using Floats = float __attribute__((vector_size(32)));
    using Words = std::uint32_t __attribute__((vector_size(32)));

    [[gnu::target("avx2,fma")]] static void take_product(Floats& from, const Floats& first,
                                                         const Floats& second) {
        from = _mm256_fnmadd_ps(first, second, from);
    }
    [[gnu::target("avx2,fma")]] static void take_product(Floats& from, float first, const Floats& second) {
        from = _mm256_fnmadd_ps(_mm256_set1_ps(first), second, from);
    }
    [[gnu::always_inline]] static void spread_least(Words& words) {
        Words other = __builtin_shufflevector(words, words, 4, 5, 6, 7, 0, 1, 2, 3);
        words = other < words ? other : words;
        other = __builtin_shufflevector(words, words, 2, 3, 0, 1, 6, 7, 4, 5);
        words = other < words ? other : words;
        other = __builtin_shufflevector(words, words, 1, 0, 3, 2, 5, 4, 7, 6);
        words = other < words ? other : words;
    }
};
#endif

/// Finds the two nearest of the segments that it is shown. A segment's key is its distance, whose bits sort
/// as a whole number does, with the last few replaced by its place in the cell.
template <class Lanes>
class Sieve {
public:
    [[gnu::always_inline]] static Sifted sift(const SieveRay& ray, std::span<const SieveBlock> blocks) {
        Sieve sieve(blocks.size());
        for (const SieveBlock& block : blocks) {
            for (std::uint32_t lane = 0; lane < SieveBlock::width; lane += Lanes::count)
                sieve.show(ray, block, lane);
        }
        Words best = sieve.first_;
        Lanes::spread_least(best);
        Words others = sieve.first_ == best ? sieve.second_ : sieve.first_;
        Lanes::spread_least(others);
        const std::uint32_t place = best[0] & sieve.place_bits_;
        return {blocks[place / SieveBlock::width].item[place % SieveBlock::width],
                std::bit_cast<float>(best[0] - place), std::bit_cast<float>(others[0] & ~sieve.place_bits_)};
    }

private:
    using Floats = typename Lanes::Floats;
    using Words = typename Lanes::Words;

    static constexpr std::uint32_t sign_bit = 1U << 31U;
    static constexpr auto no_touch = std::bit_cast<std::uint32_t>(std::numeric_limits<float>::infinity());

    [[gnu::always_inline]] explicit Sieve(std::size_t blocks)
        : place_bits_(std::bit_ceil(static_cast<std::uint32_t>(blocks) * SieveBlock::width) - 1) {
        for (std::uint32_t lane = 0; lane < Lanes::count; ++lane) places_[lane] = lane;
    }

    [[gnu::always_inline]] void show(const SieveRay& ray, const SieveBlock& block, std::uint32_t lane) {
        Floats x;
        Floats y;
        Floats arm_x;
        Floats arm_y;
        Floats radius;
        Words item;
        std::memcpy(&x, &block.x[lane], sizeof x);
        std::memcpy(&y, &block.y[lane], sizeof y);
        std::memcpy(&arm_x, &block.arm_x[lane], sizeof arm_x);
        std::memcpy(&arm_y, &block.arm_y[lane], sizeof arm_y);
        std::memcpy(&radius, &block.radius[lane], sizeof radius);
        std::memcpy(&item, &block.item[lane], sizeof item);
        x -= ray.x;
        y -= ray.y;
        // The ray meets the segment's line at `span / slant`. The slant is also half of the segment's width
        // as the ray sees it.
        Floats slant = ray.way_x * arm_y;
        Floats span = x * arm_y;
        Floats aside = ray.way_x * y;
        Lanes::take_product(slant, ray.way_y, arm_x);
        Lanes::take_product(span, y, arm_x);
        Lanes::take_product(aside, ray.way_y, x);
        span = reinterpret_cast<Floats>(reinterpret_cast<Words>(span) ^
                                        (reinterpret_cast<Words>(slant) & sign_bit));
        slant = reinterpret_cast<Floats>(reinterpret_cast<Words>(slant) & ~sign_bit);
        aside = reinterpret_cast<Floats>(reinterpret_cast<Words>(aside) & ~sign_bit);
        // An arm never points left.
        const Floats doubt =
            ray.margin * (arm_x + reinterpret_cast<Floats>(reinterpret_cast<Words>(arm_y) & ~sign_bit));
        const auto misses = reinterpret_cast<Words>((aside > slant + (radius + ray.margin)) |
                                                    (span < -doubt) | (item == ray.left_out));
        // A curve, and a segment that the ray may start on, count from the ray's start.
        const Words distance = reinterpret_cast<Words>((span - doubt) / slant) &
                               (reinterpret_cast<Words>(span > doubt) & ~place_bits_);
        const Words key = distance | (places_ | misses);
        const Words beaten = key < first_ ? first_ : key;
        first_ = key < first_ ? key : first_;
        second_ = beaten < second_ ? beaten : second_;
        places_ += Lanes::count;
    }

    std::uint32_t place_bits_;
    Words places_{};
    Words first_ = Words{} + no_touch;
    Words second_ = Words{} + no_touch;
};

}  // namespace moonbeam
