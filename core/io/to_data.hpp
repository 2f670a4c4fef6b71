#pragma once

#include <concepts>
#include <initializer_list>
#include <optional>

#include "core/geometry/vec2.hpp"
#include "core/io/text.hpp"
#include "core/level/color.hpp"
#include "core/level/data.hpp"
#include "core/level/field.hpp"
#include "core/level/spelled.hpp"

// Typed values as they are written in files and in the output for scripts.
namespace moonbeam {

inline Data to_data(Data data) {
    return data;
}
inline Data to_data(std::string_view text) {
    return {std::string(text)};
}
inline Data to_data(double value) {
    return {Data::Number{number_text(value)}};
}

inline Data to_data(Vec2 v) {
    return {Data::List{to_data(v.x), to_data(v.y)}};
}

template <class Choice>
    requires std::is_enum_v<Choice>
Data to_data(Choice choice) {
    return to_data(name_of(choice));
}

template <Spelled Value>
Data to_data(const Value& value) {
    return to_data(value.text());
}

template <std::integral T>
Data to_data(T value) {
    if constexpr (std::same_as<T, bool>) {
        return {value};
    } else {
        return {Data::Number{std::to_string(value)}};
    }
}

template <class T>
Data to_data(const std::optional<T>& value) {
    return value ? to_data(*value) : Data{};
}

template <class T>
Data to_data(const std::vector<T>& values) {
    Data::List list;
    list.reserve(values.size());
    for (const T& value : values) list.push_back(to_data(value));
    return {std::move(list)};
}

/// The JSON list of `write(item)` for each item.
template <class Items, class Write>
Data json_list(const Items& items, const Write& write) {
    Data::List list;
    for (const auto& item : items) list.push_back(to_data(write(item)));
    return {std::move(list)};
}

struct JsonMember : DataEntry {
    template <class T>
    JsonMember(std::string_view name, const T& value) : DataEntry{std::string(name), to_data(value)} {}
};

/// For keys that are always there. Where some depend on a condition, use `put`.
inline Data json_object(std::initializer_list<JsonMember> members) {
    return {Data::Map(members.begin(), members.end())};
}

template <class T>
void put(Data::Map& map, std::string_view key, const T& value) {
    map.push_back({std::string(key), to_data(value)});
}

/// Adds the `fields` of `owner` that differ from their defaults, and the first `always` of them anyway.
template <class Owner, class Fields>
void put_fields(Data::Map& map, const Owner& owner, const Fields& fields, std::size_t always = 0) {
    [[maybe_unused]] static const Owner defaults{};
    [[maybe_unused]] const auto put_field = [&](const auto& field) {
        if (always > 0 || owner.*field.member != defaults.*field.member)
            put(map, field.key, owner.*field.member);
        if (always > 0) --always;
    };
    std::apply([&](const auto&... each) { (put_field(each), ...); }, fields);
}

}  // namespace moonbeam
