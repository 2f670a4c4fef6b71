#include "core/design/area_rings.hpp"

#include <map>

#include "core/geometry/orientation.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

Vec2 second_point_of(const BorderRun& run) {
    return run.between.empty() ? run.to : run.between.front();
}

Vec2 last_but_one_of(const BorderRun& run) {
    return run.between.empty() ? run.from : run.between.back();
}

// Whether going on to `one` is a sharper turn to the right than to `other`, and so keeps closer to the
// inside.
bool turns_further_right(const BorderRun& arriving, const BorderRun& one, const BorderRun& other) {
    const auto turns_right = [&](const BorderRun& run) {
        return orientation(last_but_one_of(arriving), arriving.to, second_point_of(run)) > 0;
    };
    if (turns_right(one) != turns_right(other)) return turns_right(one);
    return orientation(arriving.to, second_point_of(other), second_point_of(one)) > 0;
}

// A walk along a border, which sheds a ring whenever it comes back to a junction.
class BorderWalk {
public:
    explicit BorderWalk(Area& rings) : rings_(rings) {}

    void pass(std::span<const Vec2> points) { path_.insert(path_.end(), points.begin(), points.end()); }

    void pass_junction(Vec2 point) {
        std::size_t& earlier = junctions_.try_emplace(point, path_.size()).first->second;
        if (earlier < path_.size() && path_[earlier] == point) {
            rings_.emplace_back(path_.begin() + static_cast<std::ptrdiff_t>(earlier), path_.end());
            path_.resize(earlier);
        }
        earlier = path_.size();
        path_.push_back(point);
    }

    void finish() { rings_.push_back(std::move(path_)); }

private:
    Area& rings_;
    std::vector<Vec2> path_;
    std::map<Vec2, std::size_t> junctions_;  ///< Where in the path each was last passed.
};

}  // namespace

std::optional<Area> rings_from(std::vector<BorderRun> runs) {
    std::ranges::stable_sort(runs, {}, &BorderRun::from);
    std::vector<bool> is_walked(runs.size());
    Area rings;
    for (std::size_t first = 0; first < runs.size(); ++first) {
        if (is_walked[first]) continue;
        BorderWalk walk(rings);
        std::size_t at = first;
        do {
            stop_if_asked();
            const BorderRun& run = runs[at];
            const auto [from, to] = std::ranges::equal_range(runs, run.to, {}, &BorderRun::from);
            if (is_walked[at] || from == to) return std::nullopt;
            is_walked[at] = true;
            const auto next = std::min_element(from, to, [&](const BorderRun& one, const BorderRun& other) {
                return turns_further_right(run, one, other);
            });
            walk.pass(run.between);
            if (to - from > 1) {
                walk.pass_junction(run.to);
            } else if (orientation(last_but_one_of(run), run.to, second_point_of(*next)) != 0) {
                walk.pass({&run.to, 1});
            }
            at = static_cast<std::size_t>(next - runs.begin());
        } while (at != first);
        walk.finish();
    }
    return rings;
}

}  // namespace moonbeam
