#include <fmt/core.h>

#include "core/capture/auditor.hpp"
#include "core/collision/convex_gap.hpp"
#include "core/collision/manifold.hpp"
#include "editor/lab/case_text.hpp"
#include "editor/lab/own_shapes.hpp"
#include "editor/lab/tested_axes.hpp"

namespace moonbeam::editor {
namespace {

void add_motion_readings(std::vector<Reading>& rows, const std::optional<FirstTouch>& touch) {
    if (!touch) return rows.push_back({"Impact", "none: they never press into each other", theme::player});
    if (touch->starts_inside) return rows.push_back({"Impact", "they overlap from the start", theme::error});
    if (!touch->certain)
        return rows.push_back(
            {"Impact", fmt::format("not before {}; after that they stay too close to tell", touch->fraction),
             theme::warning});
    rows.push_back({"Impact", fmt::format("at {} of the way", touch->fraction), theme::error});
    rows.push_back({"  point", exact_text(touch->point)});
    rows.push_back({"  normal", exact_text(touch->normal)});
}

void add_points(std::vector<Reading>& rows, const OwnShape& a, const OwnShape& b,
                const Collision& collision) {
    if (collision.depth < 0 || a.collider->part_count() + b.collider->part_count() > 2) {
        rows.push_back({"On " + a.name, exact_text(collision.on_first), theme::text_dim});
        return rows.push_back({"On " + b.name, exact_text(collision.on_second), theme::text_dim});
    }
    for (const Manifold::Point& point : manifold(a.collider->part(0), b.collider->part(0)).points)
        rows.push_back(
            {"Contact", fmt::format("{}, depth {:.6g}", short_text(point.at), point.depth), theme::text_dim});
}

// For shapes that are apart, although the developer's code has a contact for them.
void add_cause_of_the_contact(std::vector<Reading>& rows, const OwnShapes& scene,
                              const Collision& collision) {
    const Collider& a = *scene.of_pair(0)->collider;
    const Collider& b = *scene.of_pair(1)->collider;
    const double with_square_corners =
        depth_along_faces(a.part(collision.first_part), b.part(collision.second_part)) + a.radius() +
        b.radius();
    if ((a.core().closed || b.core().closed) && with_square_corners > 0) {
        rows.push_back(
            {"Why",
             fmt::format("Only their rounded corners keep them apart. An engine whose skins have square "
                         "corners, such as Box2D, finds an overlap of {:.3g}.",
                         with_square_corners),
             theme::warning});
    } else if (-collision.depth <= scene.tolerance()) {
        rows.push_back(
            {"Why",
             fmt::format("The gap is within the tolerance of {:.2g}, so a game may take it for a contact.",
                         scene.tolerance()),
             theme::warning});
    }
}

Reading judged_contact(const OwnShapes& scene, const CollisionAnswer& answer) {
    const OwnShape& a = *scene.of_pair(0);
    const OwnShape& b = *scene.of_pair(1);
    std::vector<Collider> colliders{*a.collider, *b.collider};
    std::vector<ShapeId> names{{a.name}, {b.name}};
    for (const OwnShape& other : scene.shapes()) {
        if (&other == &a || &other == &b || !other.collider) continue;
        colliders.push_back(*other.collider);
        names.push_back({other.name});
    }
    const std::optional<AuditFinding> finding = judge_answer(colliders, answer, scene.tolerance());
    if (!finding)
        return {"Right", fmt::format("It agrees to within {:.2g}.", scene.tolerance()), theme::player};
    return {finding->kind == FindingKind::seam ? "Seam" : "Wrong", explain(*finding, names).why,
            theme::error};
}

Reading judged_fraction(const std::optional<FirstTouch>& touch, double fraction) {
    constexpr double same_fraction = 1e-3;
    if (!touch)
        return {fraction >= 1 ? "Right" : "Wrong", "They do not meet on the way.",
                fraction >= 1 ? theme::player : theme::error};
    const double error = fraction - touch->fraction;
    if (!touch->certain && error > -same_fraction)
        return {"Unsure", "They stay too close to tell.", theme::warning};
    if (std::abs(error) <= same_fraction)
        return {"Right", fmt::format("The time agrees to within {}.", same_fraction), theme::player};
    return {
        "Wrong",
        fmt::format("The time is {:.6g} of the way too {}.", std::abs(error), error > 0 ? "late" : "early"),
        theme::error};
}

}  // namespace

std::vector<Reading> own_readings(const OwnShapes& scene) {
    const OwnShape* a = scene.of_pair(0);
    const OwnShape* b = scene.of_pair(1);
    if (a == nullptr || b == nullptr)
        return {{"Verdict", "none until there are two shapes", theme::text_dim}};
    if (!scene.result()) {
        std::vector<Reading> rows{{"Verdict", "none, for an invalid shape", theme::text_dim}};
        for (const OwnShape* shape : {a, b}) {
            if (!shape->collider)
                rows.push_back({"Shape " + shape->name, fault_text(shape->collider.error()), theme::error});
        }
        return rows;
    }
    if (scene.is_in_doubt())
        return {{"Verdict", "none until the question about a paste is answered", theme::warning}};
    const Collision& collision = scene.result()->collision;
    std::vector<Reading> rows = exact_readings(collision);
    if (collision.depth < 0 && !(scene.own_answer.normal.empty() && scene.own_answer.depth.empty()))
        add_cause_of_the_contact(rows, scene, collision);
    if (!collision.shortest)
        rows.push_back({"Note", "This move parts them, but a shorter one may exist.", theme::warning});
    if (collision.overlaps()) rows.push_back({"Move by", exact_text(collision.normal * collision.depth)});
    if (scene.result()->moves) {
        rows.front().label = "At the start";
        add_motion_readings(rows, scene.result()->touch);
    } else {
        add_points(rows, *a, *b, collision);
    }
    if (scene.picture() == OwnShapes::Picture::axes)
        std::ranges::move(axis_readings(tested_axes(*a->collider, *b->collider, collision)),
                          std::back_inserter(rows));
    return rows;
}

std::vector<Reading> answer_readings(const OwnShapes& scene) {
    std::vector<Reading> rows;
    if (!scene.result() || scene.is_in_doubt()) return rows;
    const auto read = [&](const std::string& typed, std::size_t count, std::string_view wanted) {
        std::vector<double> numbers = numbers_in(typed);
        if (numbers.size() == count) return numbers;
        if (!typed.empty()) rows.push_back({"Unread", std::string(wanted), theme::warning});
        return std::vector<double>{};
    };
    CollisionAnswer answer;
    if (const auto normal = read(scene.own_answer.normal, 2, "A normal is two numbers."); !normal.empty())
        answer.normal = {normal[0], normal[1]};
    if (const auto depth = read(scene.own_answer.depth, 1, "A depth is one number."); !depth.empty())
        answer.depth = depth[0];
    if (answer.normal || answer.depth) rows.push_back(judged_contact(scene, answer));
    if (!scene.result()->moves) return rows;
    if (const auto time = read(scene.own_answer.fraction, 1, "A time is one number from 0 to 1.");
        !time.empty())
        rows.push_back(judged_fraction(scene.result()->touch, time[0]));
    return rows;
}

std::string echo_of(const OwnShapes& scene, std::size_t paste) {
    constexpr std::size_t most_echoed = 3;
    std::string echo;
    std::size_t count = 0;
    for (const OwnShape& shape : scene.shapes()) {
        if (shape.paste != paste || ++count > most_echoed) continue;
        const std::string placing = transform_text(shape.start());
        echo += fmt::format("{}{} is {}{}{}.", echo.empty() ? "" : "\n", shape.name,
                            geometry_text(shape.pasted.geometry), placing.empty() ? "" : ", ", placing);
    }
    return count > most_echoed ? fmt::format("{}\nThere are {} more.", echo, count - most_echoed) : echo;
}

std::string own_test_case(const OwnShapes& scene) {
    if (scene.of_pair(1) == nullptr || scene.is_in_doubt()) return {};
    constexpr std::string_view header = "moonbeam/collision.hpp";
    std::vector<std::string> lines;
    for (const std::size_t side : {0U, 1U}) {
        const OwnShape& shape = *scene.of_pair(side);
        const std::string make =
            fmt::format("Collider::make({}, {})", code_of(shape.pasted.geometry), code_of(shape.start()));
        if (!shape.collider)
            return doctest_case("the shape is invalid", header,
                                {fmt::format("CHECK_FALSE({}.has_value());", make)});
        lines.push_back(fmt::format("const Collider {} = {}.value();", "ab"[side], make));
    }
    const PairResult& result = *scene.result();
    if (!result.moves) return separation_case(header, lines, "collide(a, b)", result.collision);
    const auto end_of = [&](std::size_t side) {
        return code_of(scene.of_pair(side)->end.value_or(scene.of_pair(side)->start()));
    };
    lines.push_back(fmt::format("const auto touch = time_of_impact(a, {}, b, {});", end_of(0), end_of(1)));
    lines.emplace_back(result.touch ? "REQUIRE(touch.has_value());" : "CHECK_FALSE(touch.has_value());");
    if (result.touch) {
        lines.push_back(fmt::format("CHECK(touch->fraction == {});", result.touch->fraction));
        lines.push_back(fmt::format("CHECK(touch->normal == Vec2{});", code_of(result.touch->normal)));
    }
    return doctest_case(result.touch ? "the shapes meet on the way" : "the shapes do not meet on the way",
                        header, lines);
}

}  // namespace moonbeam::editor
