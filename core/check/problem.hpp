#pragma once

#include <functional>

#include "core/level/level.hpp"

namespace moonbeam {

enum class Severity : std::uint8_t { error, warning };

constexpr std::string_view name_of(Severity severity) {
    return severity == Severity::error ? "error" : "warning";
}

/// A change that removes a problem from the level in which it was found.
struct Fix {
    std::string label;
    std::function<void(Level&)> apply;
};

struct Problem {
    Severity severity = Severity::warning;
    std::string object;  ///< Empty for the level as a whole.
    std::string message;
    std::optional<Vec2> where;
    std::optional<Fix> fix;
};

/// A warning that points at the object's position.
inline Problem warning_on(const Object& object, std::string message, std::optional<Fix> fix = {}) {
    return {Severity::warning, object.id, std::move(message), object.position, std::move(fix)};
}
inline Problem level_warning(std::string message) {
    return {Severity::warning, {}, std::move(message)};
}

/// A fix that changes one object.
Fix object_fix(std::string label, std::size_t index, std::function<void(Object&)> change);
/// A fix that turns one object by half a turn.
Fix turn_round_fix(std::size_t index);

/// A point to one decimal, for messages.
std::string place_text(Vec2 point);

}  // namespace moonbeam
