#include "editor/lab/case_text.hpp"

#include <fmt/format.h>

namespace moonbeam::editor {
namespace {

// A long whole number would not convert to double inside braces.
std::string literal(double value) {
    std::string text = fmt::format("{}", value + 0.0);
    return text.size() > 9 && text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

}  // namespace

std::string code_of(Vec2 point) {
    return fmt::format("{{{}, {}}}", literal(point.x), literal(point.y));
}
std::string code_of(const Segment& segment) {
    return fmt::format("Segment{{{}, {}}}", code_of(segment.a), code_of(segment.b));
}
std::string code_of(const Circle& circle) {
    return fmt::format("Circle{{{}, {}}}", code_of(circle.centre), literal(circle.radius));
}
std::string code_of(const Bounds& box) {
    return fmt::format("Bounds{{{}, {}}}", code_of(box.min), code_of(box.max));
}

std::string code_of(const Polygon& points) {
    std::vector<std::string> each(points.size());
    std::ranges::transform(points, each.begin(), [](Vec2 point) { return code_of(point); });
    return fmt::format("{{{}}}", fmt::join(each, ", "));
}

std::string code_of(const Geometry& geometry) {
    return fmt::format("Geometry{{Polygon{}, {}, {}}}", code_of(geometry.points), literal(geometry.radius),
                       geometry.chain);
}
std::string code_of(const Transform& transform) {
    return fmt::format("Transform{{{}, {}}}", code_of(transform.position), literal(transform.angle));
}

std::string doctest_case(std::string_view name, std::string_view header,
                         const std::vector<std::string>& lines) {
    return fmt::format(
        "#include <doctest/doctest.h>\n\n#include \"{}\"\n\nTEST_CASE(\"{}\") {{\n    using namespace "
        "moonbeam;\n    {}\n}}\n",
        header, name, fmt::join(lines, "\n    "));
}

std::string separation_case(std::string_view header, std::vector<std::string> set_up, std::string_view query,
                            const Separation& answer) {
    set_up.push_back(fmt::format("const Separation found = {};", query));
    set_up.push_back(fmt::format("CHECK(found.depth == {});", literal(answer.depth)));
    set_up.push_back(fmt::format("CHECK(found.normal == Vec2{});", code_of(answer.normal)));
    return doctest_case(answer.overlaps() ? "the shapes overlap" : "the shapes do not overlap", header,
                        set_up);
}

std::string outlines_case(const Outline& a, const Outline& b) {
    constexpr std::string_view header = "core/collision/collider.hpp";
    std::vector<std::string> lines;
    for (const Outline* outline : {&a, &b}) {
        if (!Collider::of(*outline))
            return doctest_case(
                "the polygon is invalid", header,
                {fmt::format("CHECK(polygon_fault(Polygon{}).has_value());", code_of(outline->points))});
        lines.push_back(fmt::format(
            "const Collider {} = {};", "ab"[lines.size()],
            outline -> arc ? fmt::format("Collider::circle({}, {})", code_of(outline->arc->centre),
                                         outline->arc->radius)
                           : fmt::format("Collider::polygon({}).value()", code_of(outline->points))));
    }
    return separation_case(header, lines, "collide(a, b)", collide(*Collider::of(a), *Collider::of(b)));
}

}  // namespace moonbeam::editor
