// WKT (OGC Simple Features) and GeoJSON (RFC 7946), which share their kinds of geometry.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/paste/shapes.hpp"
#include "core/paste/values.hpp"

namespace moonbeam::pasted {
namespace {

struct GeoType {
    enum class Base : std::uint8_t { point, line, polygon, collection };

    Base base = Base::point;
    bool multi = false;
    /// How many numbers a position has, if a Z or an M says so.
    std::optional<std::size_t> dimensions;
};

std::optional<GeoType> geo_type(std::string_view name) {
    using Base = GeoType::Base;
    constexpr std::array<std::pair<std::string_view, Base>, 5> bases{
        {{"point", Base::point},
         {"linestring", Base::line},
         {"polygon", Base::polygon},
         {"triangle", Base::polygon},
         {"geometrycollection", Base::collection}}};
    const std::string letters = letters_of(name);
    constexpr std::string_view several = "multi";
    const bool multi = letters.starts_with(several);
    const std::string_view rest = std::string_view(letters).substr(multi ? several.size() : 0);
    for (const auto& [word, base] : bases) {
        if (!rest.starts_with(word)) continue;
        const std::string_view tag = rest.substr(word.size());
        if (tag.empty()) return GeoType{base, multi, std::nullopt};
        if (tag == "z" || tag == "m" || tag == "zm") return GeoType{base, multi, 2 + tag.size()};
    }
    return std::nullopt;
}

bool is_empty_mark(const Term& term) {
    return term.kind == Term::Kind::word && letters_of(term.text) == "empty";
}

/// A height and a measure are left out.
Vec2 geo_position(std::span<const Term> numbers, std::string_view place, const GeoType& type) {
    constexpr std::size_t most_dimensions = 4;
    for (const Term& number : numbers) number_of(number);
    if (numbers.size() < type.dimensions.value_or(2) ||
        numbers.size() > type.dimensions.value_or(most_dimensions))
        complain(place, fmt::format("this position needs {} numbers, and has {}", type.dimensions.value_or(2),
                                    numbers.size()));
    return {numbers[0].value, numbers[1].value};
}

/// GeoJSON has brackets around each position, and WKT has commas between them.
Polygon geo_positions(const Term& list, const GeoType& type) {
    if (!list.is_group()) reject(list);
    Polygon points;
    for (auto item = list.items.begin(); item != list.items.end();) {
        const auto first = item++;
        if (is_empty_mark(*first)) continue;
        if (first->is_group()) {
            points.push_back(geo_position(first->items, first->text, type));
            continue;
        }
        // A line break may stand for a comma, or only wrap a position.
        while (item != list.items.end() &&
               (item->gap == Gap::space || (item->gap == Gap::line && item == first + 1)))
            ++item;
        points.push_back(geo_position({&*first, static_cast<std::size_t>(item - first)}, first->text, type));
    }
    return points;
}

void add_geo_part(const Term& part, const GeoType& type, Shapes& shapes) {
    if (is_empty_mark(part)) return;
    if (!part.is_group()) reject(part);
    if (part.items.empty()) return;
    if (type.base == GeoType::Base::point)
        return shapes.push_back({{{geo_position(part.items, part.text, type)}}, {}});

    const bool closed = type.base == GeoType::Base::polygon;
    const bool has_rings = closed && part.items.front().is_group() && !is_point(part.items.front());
    if (has_rings && part.items.size() > 1) reject_hole(part.items[1].text);
    Polygon points = geo_positions(has_rings ? part.items.front() : part, type);
    if (closed && points.size() > 1 && points.front() == points.back()) points.pop_back();
    if (points.size() < (closed ? 3 : 2))
        complain(part.text,
                 closed ? "a polygon needs three points or more" : "a line needs two points or more");
    shapes.push_back({{std::move(points), 0, !closed}, {}});
}

void add_geo_parts(const Term& coordinates, const GeoType& type, Shapes& shapes) {
    if (!type.multi) return add_geo_part(coordinates, type, shapes);
    if (type.base == GeoType::Base::point) {
        for (const Vec2 point : geo_positions(coordinates, type)) shapes.push_back({{{point}}, {}});
        return;
    }
    if (!coordinates.is_group()) reject(coordinates);
    for (const Term& part : coordinates.items) add_geo_part(part, type, shapes);
}

const Term* member_named(const Term& object, std::string_view key) {
    const auto found = std::ranges::find(object.items, key, &Term::key);
    return found == object.items.end() ? nullptr : &*found;
}

/// The member that holds the content of a GeoJSON object, or null if `object` is none.
const Term* geojson_content(const Term& object) {
    const Term* type = member_named(object, "type");
    if (type == nullptr) return nullptr;
    if (type->text == "Feature") return member_named(object, "geometry");
    if (type->text == "FeatureCollection") return member_named(object, "features");
    const std::optional<GeoType> geometry = geo_type(type->text);
    if (!geometry) return nullptr;
    return member_named(object, geometry->base == GeoType::Base::collection ? "geometries" : "coordinates");
}

}  // namespace

bool is_wkt_keyword(std::string_view word) {
    return geo_type(word).has_value();
}

bool is_wkt(const Term& term) {
    const std::optional<GeoType> type = term.bracket == '(' ? geo_type(term.text) : std::nullopt;
    if (!type) return false;
    if (type->multi || type->dimensions || type->base == GeoType::Base::collection) return true;
    // Source code has the same names, but a comma between x and y.
    const Term* inner = &term;
    while (!inner->items.empty() && inner->items.front().is_group()) inner = &inner->items.front();
    return inner->items.empty() || (inner->items.size() > 1 && inner->items[1].gap == Gap::space &&
                                    inner->items[1].role == Role::unkeyed);
}

void add_wkt(const Term& term, Shapes& shapes) {
    const std::optional<GeoType> type = geo_type(term.text);
    if (!type || !term.is_group()) reject(term);
    if (type->base != GeoType::Base::collection) return add_geo_parts(term, *type, shapes);
    for (const Term& item : term.items) add_wkt(item, shapes);
}

bool is_geojson(const Term& term) {
    // GeoJSON would skip these as foreign members, but they change the shape.
    const auto changes_it = [](const Term& item) { return item.role >= Role::x; };
    return geojson_content(term) != nullptr && std::ranges::none_of(term.items, changes_it);
}

void add_geojson(const Term& term, Shapes& shapes) {
    const Term* content = geojson_content(term);
    if (content == nullptr) complain(term.text, "expected a GeoJSON object, with its type and its content");
    if (content->key == "coordinates")
        return add_geo_parts(*content, *geo_type(member_named(term, "type")->text), shapes);
    if (content->key != "geometry") {
        for (const Term& item : content->items) add_geojson(item, shapes);
    } else if (content->text != "null") {
        add_geojson(*content, shapes);
    }
}

}  // namespace moonbeam::pasted
