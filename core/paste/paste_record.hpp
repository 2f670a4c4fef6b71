#pragma once

#include <array>

#include "core/paste/paste_points.hpp"

namespace moonbeam::pasted {

/// The items of a group, sorted by what they are for.
class Record {
public:
    explicit Record(const Term& of);

    bool is_element() const { return group.bracket == '<' && group.form != Form::unnamed; }
    /// Null if no key has this role.
    const Term* operator[](Role role) const { return fields_[static_cast<std::size_t>(role)]; }

    std::optional<double> number(Role role) const;
    std::optional<Vec2> pair(Role role) const;
    /// A pair that may also be given as two numbers. SVG takes a missing one for 0.
    std::optional<Vec2> pair(Role both, Role x, Role y) const;
    std::optional<bool> flag(Role role) const;

    const Term& group;
    Form form;    ///< By the group's name, or by its "type".
    Terms loose;  ///< Arguments, points or shapes.
    // Several of each, as in "x1, y1, x2, y2", are points.
    Terms xs;
    Terms ys;
    const Term* points_key = nullptr;
    bool has_fields = false;

private:
    void add(const Term& item, bool variable);

    std::array<const Term*, role_count> fields_{};
};

/// The numbers of a call, in order, however they are bracketed.
class Arguments {
public:
    explicit Arguments(const Terms& terms);

    Vec2 pair(std::size_t first) const { return {values[first], values[first + 1]}; }

    std::vector<double> values;
    /// The index of the first value that is written as a point's x.
    std::optional<std::size_t> first_point;
    /// The last argument, unless it is a point.
    const Term* last_number = nullptr;

private:
    void add(const Term& term);
};

}  // namespace moonbeam::pasted
