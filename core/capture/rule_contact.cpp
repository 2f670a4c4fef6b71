#include "core/capture/rules.hpp"

#include "core/collision/convex_gap.hpp"
#include "core/collision/parting.hpp"

namespace moonbeam {
namespace {

/// The truth about a pair with its skins on, to hold the game's answers against.
class Measure {
public:
    Measure(const Collider& a, const Collider& b, double skins, double tolerance)
        : a_(a),
          b_(b),
          skins_(skins),
          slack_(tolerance),
          truth_(skins > 0 ? collide(a.grown(skins), b) : collide(a, b)),
          most_depth_(truth_.depth) {
        const bool has_corners = a.radius() + b.radius() == 0 && (a.core().closed || b.core().closed);
        if (skins == 0 || !has_corners || truth_.depth > skins) return;
        // An engine with skins keeps its corners sharp, and ours are rounded by them.
        most_depth_ = std::max(
            most_depth_, depth_along_faces(a.part(truth_.first_part), b.part(truth_.second_part)) + skins);
        if (most_depth_ > truth_.depth + tolerance) slack_ += skins;
    }

    const Collision& truth() const { return truth_; }
    bool is_further_apart_than(double margin) const { return most_depth_ < -margin - slack_; }

    /// Any direction parts shapes that only touch, so they are first grown until they overlap a little.
    double way_along(Vec2 direction) const {
        if (distance(direction, truth_.normal) < same_direction) return truth_.depth;
        const double padding = std::max(0.0, slack_ - truth_.depth);
        return way_out_along(a_.grown(skins_ + padding), b_, direction) - padding;
    }

    bool accepts_normal(Vec2 normal) const {
        // Without a proved shortest way, there is nothing to hold a normal against.
        return normal != Vec2{} &&
               (!truth_.shortest || way_along(normalized(normal)) <= truth_.depth + slack_);
    }

    /// How far beyond the tolerance the game's move is too long, or if negative too short.
    double depth_error(const CollisionAnswer& answer) const {
        if (!answer.depth || !truth_.shortest) return 0;
        const double move = *answer.depth * (answer.normal ? length(*answer.normal) : 1);
        // Many games give 0 for any contact that does not overlap yet.
        const double most = (*answer.depth == 0 ? std::max(most_depth_, 0.0) : most_depth_) + slack_;
        if (move < truth_.depth - slack_) return move - (truth_.depth - slack_);
        if (move <= most) return 0;
        return answer.normal ? std::max(0.0, move - way_along(normalized(*answer.normal)) - slack_)
                             : move - most;
    }

private:
    static constexpr double same_direction = 1e-12;

    const Collider& a_;
    const Collider& b_;
    double skins_;
    double slack_;
    Collision truth_;
    double most_depth_;
};

Collider part_as_collider(const Convex& part) {
    // Placing can round a thin part flat.
    const Polygon points(part.points.begin(), part.points.end());
    return Collider::make({points, part.radius})
        .value_or(Collider::capsule(points.front(), points.back(), part.radius));
}

// Engines answer for a concave shape one edge or one convex piece at a time.
bool suits_some_parts(const JudgedPair& pair, const CollisionAnswer& answer) {
    bool suits = false;
    pair.for_each_near_parts([&](std::size_t i, std::size_t j) {
        if (suits) return;
        const Collider first = part_as_collider(pair.a.collider().part(i));
        const Collider second = part_as_collider(pair.b.collider().part(j));
        const Measure measure(first, second, pair.skins(), pair.tolerance());
        suits =
            (!answer.normal || measure.accepts_normal(*answer.normal)) && measure.depth_error(answer) <= 0;
    });
    return suits && !(answer.normal && is_inner_edge(pair, normalized(*answer.normal)));
}

// A one-way shape pushes towards its front, however short another way is.
bool pushes_to_the_front(const JudgedPair& pair, const CollisionAnswer& answer) {
    constexpr double same_direction = 1e-3;
    bool pushes = false;
    const Vec2 normal = normalized(answer.normal.value_or(Vec2{}));
    const auto is_along = [&](const std::optional<Vec2>& front, Vec2 direction) {
        return front && distance(*front, direction) < same_direction;
    };
    pair.for_each_near_parts([&](std::size_t i, std::size_t j) {
        pushes = pushes || is_along(front_of(pair.a, i), normal) || is_along(front_of(pair.b, j), -normal);
    });
    return pushes;
}

}  // namespace

void JudgedPair::for_each_near_parts(const std::function<void(std::size_t, std::size_t)>& visit) const {
    const double within = reach();
    a.collider().for_each_part_near(b.collider().bounds().grown(within), [&](std::size_t i) {
        b.collider().for_each_part_near(bounds_of(a.collider().part(i)).grown(within),
                                        [&](std::size_t j) { visit(i, j); });
    });
}

AuditFinding JudgedPair::finding(FindingKind kind) const {
    const Collision truth = collide(a.collider().grown(a.traits->skin), b.collider().grown(b.traits->skin));
    return {kind,
            {a.number, b.number},
            {},
            {truth.normal, truth.depth, {}, (truth.on_first + truth.on_second) / 2}};
}

bool truly_overlap(const JudgedPair& pair) {
    const Collider& a = pair.a.collider();
    const Collider& b = pair.b.collider();
    if (!a.bounds().overlaps(b.bounds())) return false;
    const double depth = collide_parts(a, b).depth;
    if (depth > pair.tolerance()) return true;
    // A thin shape can be deep inside a concave one, and still barely in any of its parts.
    return depth >= 0 && a.part_count() + b.part_count() > 2 && collide(a, b).depth > pair.tolerance();
}

std::optional<AuditFinding> judge_contacts(const JudgedPair& pair,
                                           std::span<const CollisionAnswer> contacts) {
    const Measure measure(pair.a.collider(), pair.b.collider(), pair.skins(), pair.tolerance());
    const auto found = [&](FindingKind kind, const CollisionAnswer& answer) {
        AuditFinding finding = pair.finding(kind);
        finding.game = answer;
        if (answer.normal && *answer.normal != Vec2{})
            finding.way_out = measure.way_along(normalized(*answer.normal));
        return finding;
    };
    if (measure.is_further_apart_than(pair.header.margin))
        return found(FindingKind::false_contact, contacts.front());

    const bool by_parts = pair.a.collider().part_count() + pair.b.collider().part_count() > 2 &&
                          (contacts.size() > 1 || pair.skins() > 0);
    const auto is_excused = [&](const CollisionAnswer& answer) {
        return by_parts && suits_some_parts(pair, answer);
    };
    // Of several points, only the deepest has to part the shapes.
    const CollisionAnswer* deepest = nullptr;
    bool answers_for_parts = false;
    for (const CollisionAnswer& answer : contacts) {
        if (answer.normal && !measure.accepts_normal(*answer.normal)) {
            if (!is_excused(answer) && !pushes_to_the_front(pair, answer))
                return found(FindingKind::wrong_normal, answer);
            answers_for_parts = true;
        } else if (answer.depth && (deepest == nullptr || *answer.depth > *deepest->depth)) {
            deepest = &answer;
        }
    }
    if (deepest == nullptr) return std::nullopt;
    const double error = measure.depth_error(*deepest);
    if (error == 0 || (error < 0 && answers_for_parts) || is_excused(*deepest)) return std::nullopt;
    return found(FindingKind::wrong_depth, *deepest);
}

}  // namespace moonbeam
