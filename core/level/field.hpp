#pragma once

#include <limits>
#include <string_view>
#include <tuple>

#include "core/level/limits.hpp"

namespace moonbeam {

struct Range {
    double min = -max_coordinate;
    double max = max_coordinate;
};

inline constexpr Range any_finite{std::numeric_limits<double>::lowest(), std::numeric_limits<double>::max()};
inline constexpr Range any_size{0, max_coordinate};

/// One member of a plain struct, described once for the file reader, the file writer and the inspector.
/// Its default is the member's own initial value.
template <class Owner, class Value>
struct Field {
    Value Owner::*member;
    std::string_view key;
    std::string_view label;
    std::string_view help;
    Range range;
    /// Stored files are older than the key, and may use it for something else. So a value that does not fit
    /// stays an unknown key and is no error.
    bool is_later = false;
};

template <class Owner, class Value>
constexpr Field<Owner, Value> field(Value Owner::*member, std::string_view key, std::string_view label,
                                    std::string_view help, Range range = {}) {
    return {member, key, label, help, range};
}

/// For a key that is added to a record which stored files already have.
template <class Owner, class Value>
constexpr Field<Owner, Value> later_field(Value Owner::*member, std::string_view key, std::string_view label,
                                          std::string_view help, Range range = {}) {
    return {member, key, label, help, range, true};
}

}  // namespace moonbeam
