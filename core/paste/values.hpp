#pragma once

#include <array>
#include <optional>

#include "core/collision/polygon.hpp"
#include "core/paste/tree.hpp"

// The numbers, points and records in a paste's tree.
namespace moonbeam::pasted {

using Terms = std::vector<const Term*>;

/// All but those whose key is ignored.
Terms items_of(const Term& group);

double number_of(const Term& term);

/// "(1, 2)", "Vector3(1, 2, 0)" or "{x: 1, y: 2}".
bool is_point(const Term& term);
/// Leaves out a z.
Vec2 point_of(const Term& term);

/// How many numbers in a row the separators hold together: 2 for "0,0 4,0" and for "0 0, 4 0". 0 if the rows
/// differ in length.
std::size_t row_length(const Terms& numbers);

/// Nothing unless `terms` are all numbers, all points, or one list of either.
std::optional<Polygon> points_of(const Terms& terms);

/// Whether the closed outline `inner` seems to be a hole in `outer`.
bool is_hole_in(const Polygon& inner, const Polygon& outer);
[[noreturn]] void reject_hole(std::string_view place);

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
