#include "core/paste/paste_record.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace moonbeam::pasted {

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
