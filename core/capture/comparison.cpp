#include "core/capture/queries.hpp"

#include <fmt/core.h>

#include <map>
#include <unordered_map>

#include "core/capture/finding.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

// Two NaNs are alike, and one is infinitely far from any number.
double gap_between(Vec2 a, Vec2 b) {
    if (!is_finite(a) || !is_finite(b)) return is_finite(a) == is_finite(b) ? 0 : infinity;
    return distance(a, b);
}

// How far the point that differs most is from its twin.
double gap_between_shapes(const RecordedShape& a, const RecordedShape& b) {
    const Geometry& first = *a.traits->geometry;
    const Geometry& second = *b.traits->geometry;
    if (first.points.size() != second.points.size()) return infinity;
    if (a.transform == b.transform && first == second) return 0;
    double gap = std::max(gap_between({first.radius, 0}, {second.radius, 0}),
                          gap_between(a.transform.position, b.transform.position));
    if (!std::isfinite(a.transform.angle) || !std::isfinite(b.transform.angle))
        return std::max(gap, gap_between({a.transform.angle, 0}, {b.transform.angle, 0}));
    const Vec2 turn_a = direction_of(a.transform.angle);
    const Vec2 turn_b = direction_of(b.transform.angle);
    for (std::size_t i = 0; i < first.points.size(); ++i)
        gap = std::max(gap, gap_between(a.transform.position + rotated(first.points[i], turn_a),
                                        b.transform.position + rotated(second.points[i], turn_b)));
    return gap;
}

class Comparing {
public:
    Comparing(const Capture& first, const Capture& second) : first_(first), second_(second) {
        std::unordered_map<std::string_view, ShapeNumber> numbers;
        for (const ShapeId& id : first.ids())
            numbers.emplace(id.text, static_cast<ShapeNumber>(numbers.size()));
        twins_in_second_.resize(first.ids().size());
        for (const ShapeId& id : second.ids()) {
            const auto twin = numbers.find(id.text);
            if (twin != numbers.end())
                twins_in_second_[twin->second] = static_cast<ShapeNumber>(twins_in_first_.size());
            twins_in_first_.push_back(twin != numbers.end() ? std::optional(twin->second) : std::nullopt);
        }
    }

    CaptureComparison run() {
        for (std::size_t i = 0, j = 0; i < first_.size() && j < second_.size();) {
            stop_if_asked();
            const CaptureFrame& mine = first_[i];
            const CaptureFrame& theirs = second_[j];
            if (mine.number <= theirs.number) step(first_[i++], scene_, changed_);
            if (theirs.number <= mine.number) step(second_[j++], other_scene_, changed_in_second_);
            if (mine.number != theirs.number) continue;
            ++result_.shared_frames;
            frame_ = mine.number;
            if (!result_.first_visible) compare_shapes();
            if (!result_.first_visible && mine.contacts && theirs.contacts) compare_contacts(mine, theirs);
            changed_.clear();
            changed_in_second_.clear();
        }
        return result_;
    }

private:
    static void step(const CaptureFrame& frame, CaptureScene& scene, std::vector<ShapeNumber>& changed) {
        scene.apply(frame);
        changed.insert(changed.end(), frame.removed.begin(), frame.removed.end());
        for (const ShapeMove& move : frame.moves) changed.push_back(move.shape);
    }

    template <class Words>
    void offer(double gap, std::optional<ShapeNumber> shape, const Words& words) {
        if (gap > 0 && !result_.first_bit) result_.first_bit = {frame_, shape, words()};
        if (gap > first_.header.tolerance && !result_.first_visible)
            result_.first_visible = {frame_, shape, words()};
    }

    void compare_shape(const RecordedShape* mine, const RecordedShape* theirs) {
        if (mine != nullptr && theirs != nullptr) {
            const double gap = gap_between_shapes(*mine, *theirs);
            return offer(gap, mine->number, [&] {
                const std::string& name = first_.ids()[mine->number].text;
                return gap == infinity ? name + " is not the same shape."
                                       : fmt::format("{} is {:.6g} away from its twin.", name, gap);
            });
        }
        if (mine != nullptr && !mine->traits->is_static)
            offer(infinity, mine->number,
                  [&] { return first_.ids()[mine->number].text + " is only in this capture."; });
        if (theirs != nullptr && !theirs->traits->is_static)
            offer(infinity, {},
                  [&] { return second_.ids()[theirs->number].text + " is only in the other capture."; });
    }

    void compare_shapes() {
        const auto find = [](const CaptureScene& scene, std::optional<ShapeNumber> shape) {
            return shape ? scene.find(*shape) : nullptr;
        };
        for (const ShapeNumber shape : changed_)
            compare_shape(scene_.find(shape), find(other_scene_, twins_in_second_[shape]));
        for (const ShapeNumber shape : changed_in_second_)
            compare_shape(find(scene_, twins_in_first_[shape]), other_scene_.find(shape));
    }

    void compare_contacts(const CaptureFrame& mine, const CaptureFrame& theirs) {
        std::map<ShapePair, std::array<std::optional<GameContact>, 2>> deepest;
        const auto keep = [&](std::size_t side, GameContact contact) {
            if (contact.a > contact.b && contact.normal) contact.normal = -*contact.normal;
            std::optional<GameContact>& kept = deepest[{contact.a, contact.b}][side];
            if (!kept || contact.depth > kept->depth) kept = contact;
        };
        for (const GameContact& contact : *mine.contacts) {
            if (twins_in_second_[contact.a] && twins_in_second_[contact.b]) keep(0, contact);
        }
        for (const GameContact& contact : *theirs.contacts) {
            if (twins_in_first_[contact.a] && twins_in_first_[contact.b])
                keep(1, {*twins_in_first_[contact.a], *twins_in_first_[contact.b], contact.normal,
                         contact.depth});
        }
        for (const auto& entry : deepest) {
            const std::optional<GameContact>& here = entry.second[0];
            const std::optional<GameContact>& there = entry.second[1];
            double gap = infinity;
            if (here && there)
                gap = std::max(gap_between(here->normal.value_or(Vec2{}), there->normal.value_or(Vec2{})),
                               gap_between({here->depth.value_or(0), 0}, {there->depth.value_or(0), 0}));
            offer(gap, entry.first.high, [&] {
                const auto words = [](const std::optional<GameContact>& contact) {
                    return contact ? contact_text(contact->normal, contact->depth) : "no contact";
                };
                return fmt::format("The answer for {} and {} differs: {} here, and {} there.",
                                   first_.ids()[entry.first.low].text, first_.ids()[entry.first.high].text,
                                   words(here), words(there));
            });
        }
    }

    const Capture& first_;
    const Capture& second_;
    std::vector<std::optional<ShapeNumber>> twins_in_first_;
    std::vector<std::optional<ShapeNumber>> twins_in_second_;
    CaptureScene scene_;
    CaptureScene other_scene_;
    std::vector<ShapeNumber> changed_;
    std::vector<ShapeNumber> changed_in_second_;
    std::int64_t frame_ = 0;
    CaptureComparison result_;
};

}  // namespace

CaptureComparison compare(const Capture& first, const Capture& second) {
    return Comparing(first, second).run();
}

}  // namespace moonbeam
