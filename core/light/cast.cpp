#include "core/light/cast.hpp"

#include <unordered_set>

#include "core/light/joints.hpp"
#include "core/light/rules.hpp"

namespace moonbeam {
namespace {

// Rules 4 and 5: everything that touches the hit point has a say.
class Junction {
public:
    Junction(const Scene& scene, const Ray& ray, Color color, Vec2 point)
        : scene_(scene), ray_(ray), color_(color), point_(point) {
        visit_surfaces([this](const Surface& surface) { add(surface); });
    }

    const Surface* winner() const { return winner_; }
    std::size_t count() const { return count_; }

    void decide(Leg& leg) const {
        if (winner_ == nullptr) return;
        const Material material = material_of(*winner_);
        if (material > Material::wall && touches(point_, leg.to)) return;  // The edge comes first.

        leg.to = point_;
        leg.object = winner_->object;
        leg.normal = winner_->normal_met(ray_.direction, point_);
        const bool at_edge = !scene_.bounds().grown(-touch_distance).contains(point_);
        if (!all_absorb_ && (count_ > 1 || at_edge) && is_corner()) {
            leg.event = Event::corner;
        } else if (absorbs(*winner_)) {
            leg.event = Event::absorb;
        } else {
            leg.event = event_on(*winner_);
            leg.onward =
                leg.event == Event::reflect ? winner_->reflect(ray_.direction, point_) : ray_.direction;
        }
    }

private:
    template <class Visit>
    void visit_surfaces(const Visit& visit) const {
        scene_.visit_touching(point_, [&](const Surface& surface) {
            if (surface.front != Material::sensor) visit(surface);
        });
    }

    Material material_of(const Surface& surface) const {
        return surface.material_met(ray_.direction, point_);
    }

    Event event_on(const Surface& surface) const {
        return effect_of(scene_.objects(), surface.object, material_of(surface), color_).event;
    }
    bool absorbs(const Surface& surface) const { return event_on(surface) == Event::absorb; }

    void add(const Surface& surface) {
        ++count_;
        all_absorb_ = all_absorb_ && absorbs(surface);
        if (!surface.arc && approach(ray_, surface.segment).verdict == Verdict::runs_along) return;
        if (winner_ == nullptr || rank(surface) < rank(*winner_)) winner_ = &surface;
    }

    // Ends with the geometry, so that not even two edges of one object are told apart by their order.
    std::tuple<Material, std::string_view, Vec2, Vec2> rank(const Surface& surface) const {
        return {material_of(surface), scene_.objects()[surface.object].id, surface.segment.a,
                surface.segment.b};
    }

    bool is_corner() const {
        bool corner = false;
        visit_surfaces([&](const Surface& other) {
            corner = corner || form_a_corner(other, *winner_, point_, ray_.direction);
        });
        const Vec2 size = scene_.bounds().max;
        const std::array<Vec2, 4> border{{{0, 0}, {size.x, 0}, size, {0, size.y}}};
        for (std::size_t i = 0; i < border.size(); ++i) {
            const Surface edge{{border[i], border[(i + 1) % border.size()]}};
            corner = corner || (edge.touches(point_) && !in_line(edge, *winner_, point_));
        }
        return corner;
    }

    const Scene& scene_;
    const Ray& ray_;
    Color color_;
    Vec2 point_;
    const Surface* winner_ = nullptr;
    std::size_t count_ = 0;
    bool all_absorb_ = true;
};

struct NoRecord {
    void tested(const Surface& /*surface*/, const Approach& /*result*/) {}
    void chose(const Surface* /*winner*/, Vec2 /*point*/) {}
};

class CandidateRecord {
public:
    void tested(const Surface& surface, const Approach& result) {
        if (!seen_.insert(&surface).second) return;
        const bool met = result.verdict != Verdict::to_one_side && result.verdict != Verdict::runs_along;
        const Verdict verdict = result.verdict == Verdict::hit ? Verdict::further : result.verdict;
        candidates_.push_back({surface, verdict, met ? std::optional(result.point) : std::nullopt});
    }

    void chose(const Surface* winner, Vec2 point) {
        for (Candidate& candidate : candidates_) {
            const Surface& surface = candidate.surface;
            if (winner != nullptr && surface.object == winner->object && surface.segment == winner->segment) {
                candidate.verdict = Verdict::hit;
            } else if (candidate.verdict == Verdict::further && surface.touches(point)) {
                candidate.verdict = Verdict::outranked;
            }
        }
    }

    std::vector<Candidate> take() { return std::move(candidates_); }

private:
    std::vector<Candidate> candidates_;
    std::unordered_set<const Surface*> seen_;
};

// Most of a cell is far to one side of the ray, and needs no closer look.
bool passes_by(const Ray& ray, const Surface& surface) {
    constexpr double far = 4 * touch_distance;
    if (surface.arc)
        return std::abs(cross(ray.direction, surface.arc->centre - ray.origin)) > surface.arc->radius + far;
    const double off_a = cross(ray.direction, surface.segment.a - ray.origin);
    const double off_b = cross(ray.direction, surface.segment.b - ray.origin);
    return std::max(std::min(off_a, off_b), -std::max(off_a, off_b)) > far;
}

// Where `ray` first meets `surface`, once it is clear of the wall that it starts on.
Approach meeting_with(const Scene& scene, const Ray& ray, const Surface& surface) {
    Approach result = approach(ray, surface);
    if (result.verdict == Verdict::runs_along) return result;
    if (const std::optional<Approach> corner = corner_ahead(scene, ray, surface)) {
        const bool comes_sooner = result.verdict == Verdict::hit && result.distance <= corner->distance;
        return comes_sooner ? result : *corner;
    }
    while (result.verdict == Verdict::hit && is_still_leaving(scene, ray, surface, result)) {
        // The beam may yet meet an arc across its hollow.
        const Approach later = surface.arc ? approach(ray, *surface.arc, result.distance) : Approach{};
        if (later.verdict != Verdict::hit) return {Verdict::continues_start, result.distance, result.point};
        result = later;
    }
    return result;
}

template <class Record>
Cast cast_recording(const Scene& scene, const Ray& ray, Color color, Record& record) {
    const Exit exit = exit_from(scene.bounds(), ray);
    Leg leg{ray.origin,   exit.point,   ray.direction, exit.normal,
            std::nullopt, std::nullopt, Event::edge,   color};

    double reach = exit.distance;
    std::optional<Vec2> nearest;
    scene.walk(ray, reach, [&](const Surface& surface) {
        if (surface.front == Material::sensor) return;
        const Approach result = passes_by(ray, surface) ? Approach{} : meeting_with(scene, ray, surface);
        record.tested(surface, result);
        if (result.verdict != Verdict::hit || result.distance > reach) return;
        if (result.distance == reach && nearest && *nearest <= result.point) return;
        reach = result.distance;
        nearest = result.point;
    });
    // A beam that starts on the edge and points out meets nothing, not even what its light is mounted on.
    if (exit.distance <= touch_distance && !nearest) return {leg};

    const Junction junction(scene, ray, color, nearest.value_or(exit.point));
    junction.decide(leg);
    const Surface* winner = leg.object ? junction.winner() : nullptr;
    record.chose(winner, leg.to);
    return {leg, winner, junction.count()};
}

}  // namespace

Approach approach(const Ray& ray, const Arc& arc, double beyond) {
    const std::optional<std::array<Vec2, 2>> meetings = meet_circle(arc, ray);
    if (!meetings) return {};
    const bool starts_on_it = touches(nearest_point(arc, ray.origin), ray.origin);
    Approach best;
    const auto offer = [&](Vec2 point, double least_distance) {
        const double distance = dot(point - ray.origin, ray.direction);
        if (distance <= std::max(least_distance, beyond)) {
            if (best.verdict != Verdict::hit)
                best = {starts_on_it ? Verdict::touches_start : Verdict::behind, distance, point};
        } else if (best.verdict != Verdict::hit || distance < best.distance) {
            best = {Verdict::hit, distance, point};
        }
    };
    // Unlike a segment, an arc can be met again by a beam that leaves it, but only across its hollow.
    if (!starts_on_it && arc.spans(meetings->front())) offer(meetings->front(), 0);
    if (arc.spans(meetings->back()))
        offer(meetings->back(), starts_on_it && !heads_into_hollow(ray, arc) ? infinity : 0);
    if (arc.whole()) return best;
    for (const Vec2 end : {arc.start(), arc.end()}) {
        constexpr double same_stretch = 1e-3;
        const bool grazed = std::abs(cross(ray.direction, end - ray.origin)) <= touch_distance;
        if (grazed) offer(end, starts_on_it ? same_stretch : 0);
    }
    return best;
}

std::string_view describe(Verdict verdict) {
    switch (verdict) {
        case Verdict::hit: return "hit";
        case Verdict::to_one_side: return "wholly to one side";
        case Verdict::behind: return "behind the start";
        case Verdict::runs_along: return "the beam runs along it";
        case Verdict::touches_start: return "the beam starts on it";
        case Verdict::continues_start: return "in line with what the beam starts on";
        case Verdict::further: return "further away";
        case Verdict::outranked: return "same point, lower rank";
    }
    return "";
}

Leg stopped_leg(const Ray& ray, Color color) {
    return {ray.origin,   ray.origin,   ray.direction, -ray.direction,
            std::nullopt, std::nullopt, Event::limit,  color};
}

Cast cast_leg(const Scene& scene, const Ray& ray, Color color) {
    NoRecord record;
    return cast_recording(scene, ray, color, record);
}

std::vector<Candidate> candidates_of(const Scene& scene, const Leg& leg) {
    CandidateRecord record;
    cast_recording(scene, {leg.from, leg.direction}, leg.color, record);
    return record.take();
}

}  // namespace moonbeam
