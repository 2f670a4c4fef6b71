#include "core/bodies/contact_log.hpp"

#include <fmt/core.h>

#include <set>

namespace moonbeam {

LastingTouches::Partners LastingTouches::partners_of(const Touch& touch) {
    const std::optional<ObjectIndex> body = touch.body;
    return std::minmax(body, touch.other);
}

LastingTouches::LastingTouches(std::span<const Touch> touches) {
    for (const Touch& touch : touches) {
        if (touch.sort != Touch::Sort::hit) partners_.push_back(partners_of(touch));
    }
    std::ranges::sort(partners_);
}

std::vector<Touch> LastingTouches::news_among(const Bodies& bodies) const {
    constexpr double slowest_hit = 0.01;
    std::vector<Touch> news;
    std::set<Partners> named;
    for (const Touch& touch : bodies.last_step().touches) {
        // Things that lie on each other also meet in many small hits.
        if (std::ranges::binary_search(partners_, partners_of(touch))) continue;
        if (touch.sort == Touch::Sort::hit ? touch.speed >= slowest_hit
                                           : named.insert(partners_of(touch)).second)
            news.push_back(touch);
    }
    return news;
}

std::string_view name_of(Touch::Sort sort) {
    switch (sort) {
        case Touch::Sort::hit: return "hit";
        case Touch::Sort::overlap: return "overlap";
        case Touch::Sort::rest: return "rest";
    }
    return {};
}

std::string touch_text(const Touch& touch, const Level& level) {
    const std::string& body = level.objects[touch.body].id;
    const std::string other = touch.other ? level.objects[*touch.other].id : "the level's edge";
    const std::string where = fmt::format("at ({:.6g}, {:.6g}), normal ({:.3g}, {:.3g})", touch.point.x + 0.0,
                                          touch.point.y + 0.0, touch.normal.x + 0.0, touch.normal.y + 0.0);
    switch (touch.sort) {
        case Touch::Sort::hit:
            return fmt::format("{} hits {} {}, speed {:.6g}", body, other, where, touch.speed);
        case Touch::Sort::overlap:
            return fmt::format("{} is pushed out of {} {}, depth {:.6g}", body, other, where, touch.depth);
        case Touch::Sort::rest: return fmt::format("{} starts to press on {} {}", body, other, where);
    }
    return {};
}

}  // namespace moonbeam
