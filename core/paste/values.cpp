#include "core/paste/values.hpp"

#include <fmt/core.h>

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

Record::Record(const Term& of) : group(of), form(of.form) {
    const Terms items = items_of(group);
    // Unless other keys describe a shape, an unknown one is only the name of a variable.
    const bool described = is_element() || std::ranges::any_of(items, [](const Term* item) {
                               return (item->role >= Role::x && !names_a_shape(item->form)) ||
                                      (item->role == Role::points && !is_point(*item));
                           });
    for (std::size_t i = 0; i < items.size(); ++i) {
        const Term& item = *items[i];
        const bool starts_a_list =
            item.is_number() && i + 1 < items.size() && items[i + 1]->role == Role::unkeyed;
        add(item, !described && (item.is_group() || item.kind == Term::Kind::svg_path || starts_a_list));
    }
    // A body's bounding box is not one of its shapes.
    if (points_key != nullptr)
        std::erase_if(loose, [](const Term* item) { return item->form == Form::bounds; });
    if (xs.size() > 1 && xs.size() != ys.size()) complain(xs.back()->text, "each x needs one y");
    if (ys.size() > 1 && xs.size() != ys.size()) complain(ys.back()->text, "each y needs one x");
}

void Record::add(const Term& item, bool variable) {
    const Role role = item.role;
    if (role == Role::unsupported) complain(item.key, fmt::format("{} is not supported", cited(item.key)));
    // In "p = [...]", the name of a list only looks like a key.
    const bool is_list = role == Role::position && group.items.size() == 1 && item.is_group();
    if (role == Role::type) {
        if (const Form named = form_of(item.text); names_a_shape(named)) form = named;
    } else if (role == Role::unknown && !variable) {
        // An element's other attributes only style it. Any other key might change the verdict.
        if (!is_element())
            throw Complaint{item.key.data(), fmt::format("the key {} is not understood", cited(item.key)),
                            item.key};
    } else if (role < Role::x || names_a_shape(item.form) || is_list) {
        loose.push_back(&item);
        if (role == Role::points) points_key = &item;
    } else if (role != Role::z) {
        const Term*& field = fields_[static_cast<std::size_t>(role)];
        if (role == Role::x || role == Role::y) {
            (role == Role::x ? xs : ys).push_back(&item);
        } else if (field != nullptr) {
            complain(item.key, fmt::format("{} is given twice; put each shape in brackets", cited(item.key)));
        }
        field = &item;
        has_fields = true;
    }
}

std::optional<double> Record::number(Role role) const {
    return (*this)[role] != nullptr ? std::optional(number_of(*(*this)[role])) : std::nullopt;
}

std::optional<Vec2> Record::pair(Role role) const {
    return (*this)[role] != nullptr ? std::optional(point_of(*(*this)[role])) : std::nullopt;
}

std::optional<Vec2> Record::pair(Role both, Role x, Role y) const {
    const Term* either = (*this)[(*this)[x] != nullptr ? x : y];
    if (either == nullptr) return pair(both);
    if (const Term* whole = (*this)[both])
        complain(either->key, fmt::format("{} repeats {}", cited(either->key), cited(whole->key)));
    if (!is_element() && !(number(x) && number(y)))
        complain(either->key, fmt::format("{} needs its partner for the other axis", cited(either->key)));
    return Vec2{number(x).value_or(0), number(y).value_or(0)};
}

std::optional<bool> Record::flag(Role role) const {
    const Term* term = (*this)[role];
    if (term == nullptr) return std::nullopt;
    const std::string word = letters_of(term->text);
    if (word != "true" && word != "false") complain(term->text, "expected true or false");
    return word == "true";
}

Arguments::Arguments(const Terms& terms) {
    for (const Term* term : terms) add(*term);
}

void Arguments::add(const Term& term) {
    // Three bare numbers are as likely an x, a y and a radius.
    const bool bare_triple =
        term.items.size() == 3 && term.form == Form::unnamed && term.items.back().role == Role::unkeyed;
    if (is_point(term) && !bare_triple) {
        const Vec2 point = point_of(term);
        if (!first_point) first_point = values.size();
        values.insert(values.end(), {point.x, point.y});
        last_number = nullptr;
    } else if (term.is_group() && (term.form == Form::unnamed || term.form == Form::list)) {
        for (const Term* item : items_of(term)) {
            if (item->role != Role::unkeyed)
                complain(item->key, fmt::format("{} is out of place", cited(item->key)));
            add(*item);
        }
    } else {
        values.push_back(number_of(term));
        last_number = &term;
    }
}

}  // namespace moonbeam::pasted
