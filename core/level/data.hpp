#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace moonbeam {

struct DataEntry;

/// A free-form value that Moonbeam carries along without reading it: `properties` and unknown keys.
struct Data {
    /// Kept as written, so that 1.0 and a 20-digit id survive a save.
    struct Number {
        std::string text;
        bool operator==(const Number&) const = default;
    };
    using List = std::vector<Data>;
    using Map = std::vector<DataEntry>;

    std::variant<std::monostate, bool, Number, std::string, List, Map> value;
    std::uint32_t line = 0;  ///< Where it was read, for messages. Not part of the value.

    template <class T>
    const T* as() const {
        return std::get_if<T>(&value);
    }
    bool is_null() const { return value.index() == 0; }
    bool operator==(const Data& other) const;
};

struct DataEntry {
    std::string key;
    Data data;

    bool operator==(const DataEntry&) const = default;
};

inline bool Data::operator==(const Data& other) const {
    return value == other.value;
}

inline const Data* find_entry(const Data::Map& map, std::string_view key) {
    for (const DataEntry& entry : map) {
        if (entry.key == key) return &entry.data;
    }
    return nullptr;
}

}  // namespace moonbeam
