#pragma once

#include "core/light/scene.hpp"
#include "core/light/trace.hpp"

namespace moonbeam {

/// A beam about to set off.
struct Branch {
    Ray ray;
    Color color = Color::white;
    std::vector<ObjectIndex> media;  ///< The glass that it is in, from the largest piece to the smallest.
};

/// What leaves one hit: up to a branch for each primary colour and a reflection. Using it again reuses its
/// memory.
struct Scattering {
    std::array<Branch, 4> room;
    std::size_t count = 0;
    std::vector<ObjectIndex> beyond;  ///< The glass on the far side.

    std::span<Branch> branches() { return std::span(room).first(count); }
};

/// Sets `start.media` for a beam from a light. Each object looked at takes from `tests_left`. `outline` is
/// room to work in.
void find_media(const Scene& scene, Branch& start, std::size_t& tests_left, Outline& outline);

/// Finds what leaves the splitter, filter or glass at the end of `leg`, in a fixed order. Sets the leg's
/// `onward`, and turns its event into `reflect` where glass lets nothing out. `alone` is the surface that was
/// hit, if it is known to be the only one there.
void scatter(const Scene& scene, Leg& leg, const Surface* alone, const std::vector<ObjectIndex>& media,
             Scattering& result);

}  // namespace moonbeam
