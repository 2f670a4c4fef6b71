#include "core/paste/paste_points.hpp"

#include <algorithm>

namespace moonbeam::pasted {
namespace {

struct Coordinates {
    const Term* x = nullptr;
    const Term* y = nullptr;
    const Term* z = nullptr;
};

std::optional<Coordinates> coordinates_of(const Term& term) {
    if (!term.is_group() || names_a_shape(term.form)) return std::nullopt;
    if (term.items.size() == 1 && term.items.front().role == Role::unkeyed)
        return coordinates_of(term.items.front());
    Coordinates found;
    for (const Term& item : term.items) {
        if (item.role == Role::ignored) continue;
        const Role next = found.x == nullptr ? Role::x : found.y == nullptr ? Role::y : Role::z;
        const Role axis = item.role == Role::unkeyed ? next : item.role;
        if (!item.is_number() || axis < Role::x || axis > Role::z) return std::nullopt;
        const Term*& slot = axis == Role::x ? found.x : axis == Role::y ? found.y : found.z;
        if (slot != nullptr) return std::nullopt;
        slot = &item;
    }
    if (found.x == nullptr || found.y == nullptr) return std::nullopt;
    return found;
}

Polygon flattened(const std::vector<Coordinates>& all) {
    const auto depth = [](const Coordinates& each) { return each.z == nullptr ? 0 : each.z->value; };
    Polygon points;
    for (const Coordinates& each : all) {
        // The third number may be a radius, or the shape may lie in the plane of x and z.
        if (depth(each) != depth(all.front()))
            complain(each.x->text, "a point has two coordinates, not three, unless every z is the same");
        points.push_back({each.x->value, each.y->value});
    }
    return points;
}

}  // namespace

Terms items_of(const Term& group) {
    Terms items;
    for (const Term& item : group.items) {
        if (item.role != Role::ignored) items.push_back(&item);
    }
    return items;
}

double number_of(const Term& term) {
    if (!term.is_number()) reject(term);
    return term.value;
}

bool is_point(const Term& term) {
    return coordinates_of(term).has_value();
}

Vec2 point_of(const Term& term) {
    if (const auto found = coordinates_of(term)) return {found->x->value, found->y->value};
    if (term.kind == Term::Kind::word) reject(term);
    for (const Term* item : items_of(term)) {
        if (item->kind == Term::Kind::word) reject(*item);
    }
    complain(term.text, "expected an x and a y here");
}

std::size_t row_length(const Terms& numbers) {
    std::size_t length = 1;
    const auto goes_on = [&](std::size_t i) { return numbers[i]->gap == numbers[1]->gap; };
    while (length < numbers.size() && goes_on(length)) ++length;
    for (std::size_t i = length; i < numbers.size(); ++i) {
        if (goes_on(i) == (i % length == 0)) return 0;
    }
    return numbers.size() % length == 0 ? length : 0;
}

std::optional<Polygon> points_of(const Terms& terms) {
    for (const Term* term : terms) {
        if (term->kind == Term::Kind::word) reject(*term);
    }
    std::vector<Coordinates> all;
    if (std::ranges::all_of(terms, &Term::is_number)) {
        const std::size_t step = terms.size() > 3 && row_length(terms) == 3 ? 3 : 2;
        if (terms.size() % step != 0) complain(terms.back()->text, "this x has no y");
        for (std::size_t i = 0; i < terms.size(); i += step)
            all.push_back({terms[i], terms[i + 1], step == 3 ? terms[i + 2] : nullptr});
        return flattened(all);
    }
    for (const Term* term : terms) {
        if (const auto found = coordinates_of(*term)) all.push_back(*found);
    }
    if (all.size() == terms.size()) {
        // An unknown name is taken for the type of a point only if all have one, unlike "polar(1, 30)".
        const auto unknown = std::ranges::find(terms, Form::unknown, &Term::form);
        if (unknown != terms.end() && std::ranges::find(terms, Form::unnamed, &Term::form) != terms.end())
            reject(**unknown);
        return flattened(all);
    }

    const Term& list = *terms.front();
    if (terms.size() > 1 || !list.is_group() || (list.form != Form::unnamed && list.form != Form::list))
        return std::nullopt;
    const Terms items = items_of(list);
    const auto is_plain = [](const Term* item) {
        return item->role == Role::unkeyed || item->role == Role::points;
    };
    return std::ranges::all_of(items, is_plain) ? points_of(items) : std::nullopt;
}

bool is_hole_in(const Polygon& inner, const Polygon& outer) {
    // Testing every point would take quadratic time.
    const Bounds around = bounds_of(outer);
    return std::ranges::all_of(inner, [&](Vec2 point) { return around.contains(point); }) &&
           side_of_polygon(outer, inner.front()) == Side::inside;
}

void reject_hole(std::string_view place) {
    complain(place, "a second ring: holes are not supported");
}

}  // namespace moonbeam::pasted
