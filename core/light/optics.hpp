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

/// The glass that a beam from a light starts in. Each object looked at takes from `tests_left`.
std::vector<ObjectIndex> media_at_start(const Scene& scene, const Ray& ray, std::size_t& tests_left);

/// What leaves the splitter, filter or glass at the end of `leg`, in a fixed order. Sets the leg's `onward`,
/// and turns its event into `reflect` where glass lets nothing out.
std::vector<Branch> scatter(const Scene& scene, Leg& leg, const std::vector<ObjectIndex>& media);

}  // namespace moonbeam
