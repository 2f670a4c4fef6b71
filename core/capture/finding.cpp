#include "core/capture/finding.hpp"

#include <fmt/core.h>

#include <map>

namespace moonbeam {
namespace {

std::string point_text(Vec2 point) {
    return fmt::format("({:.6g}, {:.6g})", point.x + 0.0, point.y + 0.0);
}

std::string ray_text(const CollisionAnswer& answer, std::span<const ShapeId> ids) {
    if (!answer.hit) return "hits nothing";
    return "hits " + ids[*answer.hit].text + (answer.point ? " at " + point_text(*answer.point) : "");
}

std::string why_wrong_normal(const AuditFinding& finding, const std::string& a, const std::string& b) {
    const Vec2 game = normalized(finding.game->normal.value_or(Vec2{}));
    const Vec2 ours = finding.ours.normal.value_or(Vec2{});
    if (game == Vec2{}) return "The game's normal has no length, so it gives no way out.";
    constexpr double same_direction = 1e-3;
    std::string why =
        fmt::format("Along the game's normal, {} has to move {:.6g} to get free of {}, but {:.6g} is enough.",
                    b, finding.way_out, a, std::max(0.0, finding.ours.depth.value_or(0)));
    if (distance(game, -ours) < same_direction) {
        why += fmt::format(" The normal is reversed: it should point from {} to {}.", a, b);
        if (std::abs(ours.x) < same_direction) why += " A y axis that runs the other way does this too.";
    } else if (distance(game, {ours.x, -ours.y}) < same_direction) {
        why += " Only the sign of y is wrong, as when y up and y down are mixed.";
    } else if (distance(game, {-ours.x, ours.y}) < same_direction) {
        why += " Only the sign of x is wrong.";
    }
    return why;
}

std::string why_wrong_depth(const AuditFinding& finding, const std::string& b) {
    const double size = finding.game->normal ? length(*finding.game->normal) : 1;
    const double excess = finding.game->depth.value_or(0) * size - finding.ours.depth.value_or(0);
    constexpr double unit_enough = 1e-3;
    return fmt::format(
        "The game's depth moves {} {:.6g} {}.{}", b, std::abs(excess),
        excess > 0 ? "further than it needs to go" : "too little to get it free",
        std::abs(size - 1) > unit_enough ? fmt::format(" Its normal has length {:.6g}, not 1.", size) : "");
}

std::string why_wrong_ray(const AuditFinding& finding, std::span<const ShapeId> ids) {
    const std::string ray =
        fmt::format("The ray from {} to {}", point_text(finding.line->a), point_text(finding.line->b));
    if (!finding.ours.hit) return fmt::format("{} does not meet {}.", ray, ids[*finding.game->hit].text);
    const std::string& first = ids[*finding.ours.hit].text;
    if (finding.game->hit == finding.ours.hit)
        return fmt::format("{} first meets {} {:.6g} away from the game's point.", ray, first,
                           distance(*finding.game->point, *finding.ours.point));
    return fmt::format("{} meets {} first, after {:.6g}.", ray, first,
                       distance(finding.line->a, *finding.ours.point));
}

std::string why_of(const AuditFinding& finding, std::span<const ShapeId> ids) {
    const std::string a = finding.shapes.empty() ? "a ray" : ids[finding.shapes.front()].text;
    const std::string b = finding.shapes.empty() ? "" : ids[finding.shapes.back()].text;
    switch (finding.kind) {
        case FindingKind::missed_contact:
            return fmt::format("{} and {} overlap by {:.6g}, and the game lists no contact for them.", a, b,
                               *finding.ours.depth);
        case FindingKind::false_contact:
            if (!finding.ours.depth) return "The game lists a contact for a shape that it has removed.";
            return fmt::format("The game lists a contact, but {} and {} are {:.6g} apart.", a, b,
                               -*finding.ours.depth);
        case FindingKind::wrong_normal: return why_wrong_normal(finding, a, b);
        case FindingKind::wrong_depth: return why_wrong_depth(finding, b);
        case FindingKind::wrong_ray: return why_wrong_ray(finding, ids);
        case FindingKind::tunnel:
            return fmt::format(
                "{} went right through {} since the frame before, and first met it {:.0f}% of the way along. "
                "A test of each frame's poses alone cannot see that. Sweep the move, or take shorter steps.",
                a, b, 100 * finding.fraction);
        case FindingKind::seam:
            return fmt::format(
                "The normal between {} and {} comes from an edge that {} covers, so it pushes against a "
                "surface "
                "that is not there. Join the static shapes into one outline or chain, or skip their inner "
                "edges.",
                a, b, ids[*finding.cover].text);
        case FindingKind::not_a_number:
            if (finding.fault)
                return fmt::format("{} has a NaN or an infinity in it, so it is not judged.", a);
            return fmt::format("The game's {} has a NaN or an infinity in it.",
                               finding.line ? "ray" : "contact");
        case FindingKind::bad_shape:
            return fmt::format("{} is not judged: it {}.", a, describe(*finding.fault));
    }
    return {};
}

}  // namespace

std::string_view name_of(FindingKind kind) {
    switch (kind) {
        case FindingKind::missed_contact: return "missed-contact";
        case FindingKind::false_contact: return "false-contact";
        case FindingKind::wrong_normal: return "wrong-normal";
        case FindingKind::wrong_depth: return "wrong-depth";
        case FindingKind::wrong_ray: return "wrong-ray";
        case FindingKind::tunnel: return "tunnel";
        case FindingKind::seam: return "seam";
        case FindingKind::not_a_number: return "not-a-number";
        case FindingKind::bad_shape: return "bad-shape";
    }
    return {};
}

CollisionAnswer answer_from(const GameContact& contact, ShapeNumber first) {
    CollisionAnswer answer{contact.normal, contact.depth};
    if (answer.normal && contact.a != first) answer.normal = -*answer.normal;
    return answer;
}

FindingKey key_of(const AuditFinding& finding) {
    constexpr ShapeNumber none = ~ShapeNumber{0};
    if (finding.shapes.empty()) return {finding.kind, {none, none}};
    return {finding.kind, {finding.shapes.front(), finding.shapes.back()}};
}

std::vector<FindingGroup> grouped(std::span<const AuditFinding> findings) {
    std::vector<FindingGroup> groups;
    std::map<FindingKey, std::size_t> places;
    for (std::size_t i = 0; i < findings.size(); ++i) {
        const std::optional<ShapeNumber> snagged = findings[i].snagged;
        const auto [place, is_new] = places.try_emplace(
            snagged ? FindingKey(findings[i].kind, {*snagged, *snagged}) : key_of(findings[i]),
            groups.size());
        if (is_new) groups.emplace_back();
        FindingGroup& group = groups[place->second];
        group.members.push_back(i);
        group.frames += findings[i].frames;
        group.has_other_shapes =
            group.has_other_shapes || key_of(findings[i]) != key_of(findings[group.members.front()]);
    }
    return groups;
}

std::string contact_text(const std::optional<Vec2>& normal, const std::optional<double>& depth) {
    std::string text = normal ? "normal " + point_text(*normal) : "";
    if (normal && depth) text += ", ";
    if (depth)
        text += *depth < 0 ? fmt::format("{:.6g} apart", -*depth) : fmt::format("depth {:.6g}", *depth + 0.0);
    return text.empty() ? "a contact" : text;
}

FindingText explain(const AuditFinding& finding, std::span<const ShapeId> ids) {
    FindingText text{.why = why_of(finding, ids)};
    for (const ShapeNumber shape : finding.shapes)
        text.shapes += (text.shapes.empty() ? "" : " and ") + ids[shape].text;
    if (finding.fault) return text;
    const CollisionAnswer& ours = finding.ours;
    if (finding.line && finding.kind != FindingKind::seam) {
        text.game = ray_text(*finding.game, ids);
        if (finding.kind == FindingKind::wrong_ray) text.ours = ray_text(ours, ids);
        return text;
    }
    text.game = finding.game ? contact_text(finding.game->normal, finding.game->depth) : "no contact";
    if (finding.kind == FindingKind::tunnel) {
        text.ours =
            fmt::format("they meet at {}, normal {}", point_text(*ours.point), point_text(*ours.normal));
    } else if (ours.depth) {
        text.ours = contact_text(ours.normal, ours.depth);
    }
    return text;
}

}  // namespace moonbeam
