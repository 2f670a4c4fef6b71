#include "core/design/repair/alterations.hpp"

#include <fmt/core.h>

#include "core/check/check.hpp"
#include "core/design/judging.hpp"
#include "core/design/measures.hpp"
#include "core/light/aiming.hpp"

namespace moonbeam {
namespace {

template <class Change>
AlteredLevel with_each_altered(AlteredLevel altered, std::string_view verb, const Change& change,
                               Alteration::Sort sort = Alteration::Sort::resize) {
    const Layers layers(altered.level);
    for (ObjectIndex i = 0; i < altered.level.objects.size(); ++i) {
        Object object = altered.level.objects[i];
        if (!may_be_altered(object, layers)) continue;
        change(object, i);
        if (object == altered.level.objects[i]) continue;
        altered.alterations.push_back(
            {sort, object.id, fmt::format("{} {}", verb, object.id), outline_of(object)});
        altered.level.objects.set(i, std::move(object));
    }
    return altered;
}

// A house keeps its floor where it is.
AlteredLevel with_larger_houses(const AlteredLevel& altered, double factor) {
    return with_each_altered(altered, "Enlarge", [&](Object& house, ObjectIndex /*index*/) {
        if (!house.is<House>() || house.is_piece()) return;
        const double floor = bounds_of(house).max.y;
        const double scale = scale_of(altered.level);
        if (auto* box = std::get_if<BoxShape>(&house.shape)) box->size = neat(box->size * factor, scale);
        if (auto* circle = std::get_if<CircleShape>(&house.shape))
            circle->radius = neat(circle->radius * factor, scale);
        house.position.y = tidy(house.position.y + floor - bounds_of(house).max.y);
    });
}

AlteredLevel with_longer_mirrors(const AlteredLevel& altered, const Win& win, double factor) {
    return with_each_altered(altered, "Lengthen", [&](Object& mirror, ObjectIndex index) {
        if (!can_be_aimed(mirror) || mirror.player.tray ||
            std::ranges::count(win.legs, index, &Leg::object) == 0)
            return;
        double& whole = std::get<SegmentShape>(mirror.shape).length;
        whole = neat(whole * factor, scale_of(altered.level));
    });
}

AlteredLevel with_longer_lingering(const AlteredLevel& altered, double seconds) {
    return with_each_altered(
        altered, "Give more time to",
        [&](Object& object, ObjectIndex /*index*/) {
            if (auto* control = std::get_if<Switch>(&object.kind); control != nullptr && control->linger > 0)
                control->linger = tidy(control->linger + seconds);
        },
        Alteration::Sort::give_time);
}

Vec2 nearest_light(const Win& win, Vec2 point) {
    Vec2 nearest{infinity, infinity};
    for (const Leg& leg : win.legs) {
        const Vec2 on_leg = nearest_point(leg.path(), point);
        if (distance(on_leg, point) < distance(nearest, point)) nearest = on_leg;
    }
    return nearest;
}

AlteredLevel with_wider_gaps(const AlteredLevel& altered, const Win& win, double gap) {
    const double scale = scale_of(altered.level);
    return with_each_altered(altered, "Cut back", [&](Object& wall, ObjectIndex /*index*/) {
        if (!wall.is_fixed_wall()) return;
        const auto lack = [&](Vec2 corner) { return gap - distance(nearest_light(win, corner), corner); };
        if (auto* path = std::get_if<PathShape>(&wall.shape)) {
            path->change_rings([&](std::vector<Vec2>& ring) {
                for (Vec2& local : ring) {
                    const Vec2 corner = to_level(wall, local);
                    if (lack(corner) > 0)
                        local = tidy(to_local(
                            wall,
                            neat(corner + normalized(corner - nearest_light(win, corner)) * lack(corner),
                                 scale)));
                }
            });
            return;
        }
        const double whole = length(bounds_of(wall).size());
        for (const WallEnd& end : ends_of(wall)) {
            const double cut = neat(std::max(lack(end.edge.a), lack(end.edge.b)), scale);
            if (cut > 0 && cut < whole / 3) extend(wall, end, -cut);
        }
    });
}

}  // namespace

std::vector<WallEnd> ends_of(const Object& wall) {
    const Outline outline = outline_of(wall);
    const std::vector<Vec2>& points = outline.points;
    if (const auto* box = std::get_if<BoxShape>(&wall.shape)) {
        const std::size_t first = box->size.x > box->size.y ? 1 : 0;
        std::vector<WallEnd> ends{{outline.edge(first)}, {outline.edge(first + 2)}};
        for (WallEnd& end : ends) end.way = normalized(lerp(end.edge.a, end.edge.b, 0.5) - wall.position);
        return ends;
    }
    if (outline.closed || outline.arc || points.size() < 2) return {};
    return {{{points[0], points[0]}, normalized(points[0] - points[1])},
            {{points.back(), points.back()}, normalized(points.back() - points[points.size() - 2])}};
}

void extend(Object& wall, const WallEnd& end, double more) {
    if (auto* path = std::get_if<PathShape>(&wall.shape)) {
        const bool is_first = touches(to_level(wall, path->points.front()), end.edge.a);
        (is_first ? path->points.front() : path->points.back()) =
            tidy(to_local(wall, end.edge.a + end.way * more));
        return;
    }
    wall.position = tidy(wall.position + end.way * (more / 2));
    if (auto* line = std::get_if<SegmentShape>(&wall.shape)) line->length += more;
    if (auto* box = std::get_if<BoxShape>(&wall.shape))
        (box->size.x > box->size.y ? box->size.x : box->size.y) += more;
}

std::vector<AlteredLevel> widenings_of(const AlteredLevel& altered, Meter& meter) {
    constexpr double degrees_of_a_step = 5;
    // The gap between walls and the light that goes with houses of twice the size.
    constexpr double gap_per_factor = 30;
    const Puzzle puzzle(altered.level);
    const std::optional<Win> win = stored_win(puzzle, altered.level, meter);
    if (!win) return {};
    const double scale = scale_of(altered.level);
    const std::size_t problems = check_level(altered.level).size();
    std::vector<AlteredLevel> wider;
    const auto take = [&](const AlteredLevel& next) {
        const bool will_do = next.alterations.size() > altered.alterations.size() &&
                             is_fair(next.level, meter) && check_level(next.level).size() <= problems;
        if (will_do) wider.push_back(next);
        return will_do;
    };
    if (win->tightest_ticks() < least_fair_ticks && !take(with_longer_lingering(altered, 0.5)))
        take(with_longer_lingering(altered, 1));
    for (const double factor : {1.15, 1.3, 1.5, 1.8}) {
        const AlteredLevel gaps = with_wider_gaps(altered, *win, gap_per_factor * (factor - 1) * scale);
        const AlteredLevel houses = with_larger_houses(altered, factor);
        if (take(gaps) || take(houses) || take(with_larger_houses(gaps, factor)) ||
            take(with_longer_mirrors(altered, *win, factor)) ||
            take(with_longer_mirrors(houses, *win, factor)) ||
            take(with_longer_mirrors(with_larger_houses(gaps, factor), *win, factor)))
            break;
    }
    std::vector<std::string> tight;
    for (const Leeway& leeway : win->leeways) {
        if (leeway.pixels < least_fair_pixels) tight.push_back(puzzle.authored(leeway.freedom.piece).id);
    }
    if (const std::optional<AlteredLevel> stepped = with_steps(altered, degrees_of_a_step, tight))
        take(*stepped);
    return wider;
}

}  // namespace moonbeam
