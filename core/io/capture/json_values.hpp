#pragma once

#include <fmt/core.h>
#include <simdjson.h>

#include <charconv>

#include "core/capture/frame.hpp"
#include "core/geometry/bounds.hpp"
#include "core/io/text.hpp"

// Values of a capture's line, as games print them. Each reader throws `BadLine` or simdjson's own error.
namespace moonbeam::capture_json {

using Value = simdjson::ondemand::value;
using Object = simdjson::ondemand::object;
using Array = simdjson::ondemand::array;
using Type = simdjson::ondemand::json_type;

struct BadLine {
    std::string cause;
};

inline std::string_view token_of(Value& value) {
    std::string_view token = value.raw_json_token();
    while (!token.empty() && static_cast<unsigned char>(token.back()) <= ' ') token.remove_suffix(1);
    return token;
}

inline bool is_null(Value& value) {
    return token_of(value) == "null";
}

[[noreturn]] inline void refuse(std::string_view key, std::string_view wanted, Value& value) {
    constexpr std::size_t shown = 30;
    const std::string_view token = token_of(value);
    const std::string found = token == "[" ? "a list" : token == "{" ? "an object" : shortened(token, shown);
    throw BadLine{fmt::format(R"("{}" must be {}, not {})", key, wanted, found)};
}

/// Calls `take(key, value)` for each field. Keys are as they were written, escapes and all.
template <class Take>
void for_each_field(Object object, const Take& take) {
    for (simdjson::ondemand::field field : object) {
        const char* const key = field.key().raw();
        std::size_t size = 0;
        while (key[size] != '"') size += key[size] == '\\' ? 2 : 1;
        take(std::string_view(key, size), field.value());
    }
}

template <class Take>
void for_each_element(std::string_view key, Value& list, const Take& take) {
    Array array;
    if (list.get_array().get(array) == simdjson::SUCCESS) {
        for (Value element : array) take(element);
        return;
    }
    // Lua's encoders cannot tell an empty list from an empty object.
    Object object;
    if (!is_null(list) && (list.get_object().get(object) != simdjson::SUCCESS || !object.is_empty().value()))
        refuse(key, "a list", list);
}

inline Object object_of(std::string_view key, Value& value) {
    Object object;
    if (value.get_object().get(object) != simdjson::SUCCESS) refuse(key, "a list of objects", value);
    return object;
}

// What JSON has no number for, in the spellings of C, JavaScript, Python, C# and Lua.
inline double unusual_number_of(std::string_view key, Value& value) {
    std::string word = lower_case(token_of(value));
    const bool quoted = std::erase(word, '"') > 0;
    const double sign = word.starts_with('-') ? -1 : 1;
    if (word.starts_with('-') || word.starts_with('+')) word.erase(0, 1);
    if (word == "null" || word == "nan" || word.starts_with("nan(") || word.starts_with("1.#ind") ||
        word.starts_with("1.#qnan"))
        return std::numeric_limits<double>::quiet_NaN();
    if (word == "inf" || word == "infinity" || word == "∞" || word.starts_with("1.#inf"))
        return sign * infinity;
    double number = 0;
    const auto [end, error] = read_number(word, number);
    if (quoted || word.empty() || word.starts_with('-') || end != word.data() + word.size())
        refuse(key, "a number", value);
    if (error == std::errc::result_out_of_range) number = word.find("e-") == std::string::npos ? infinity : 0;
    return sign * number;
}

inline double number_of(std::string_view key, Value& value) {
    double number = 0;
    if (value.get_double().get(number) != simdjson::SUCCESS) number = unusual_number_of(key, value);
    return std::abs(number) > max_capture_number ? std::copysign(infinity, number) : number;
}

inline Vec2 point_of(std::string_view key, Value& value) {
    Array array;
    if (value.get_array().get(array) != simdjson::SUCCESS) refuse(key, "[x, y]", value);
    Vec2 point;
    std::size_t count = 0;
    for (Value element : array) (count++ == 0 ? point.x : point.y) = number_of(key, element);
    if (count == 2) return point;
    throw BadLine{fmt::format(R"("{}" must be [x, y], but has {}{})", key, count_of(count, "number"),
                              count == 3 || count == 4 ? "; does the game print a decimal comma?" : "")};
}

inline std::optional<Vec2> optional_point_of(std::string_view key, Value& value) {
    return is_null(value) ? std::nullopt : std::optional(point_of(key, value));
}

inline bool flag_of(std::string_view key, Value& value) {
    // printf has no way to write a bool as a word.
    const std::string_view token = token_of(value);
    if (token != "true" && token != "false" && token != "1" && token != "0")
        refuse(key, "true or false", value);
    return token == "true" || token == "1";
}

inline std::int64_t whole_number_of(std::string_view key, Value& value) {
    constexpr double largest_exact = 9007199254740992.0;
    std::int64_t whole = 0;
    if (value.get_int64().get(whole) == simdjson::SUCCESS) return whole;
    double number = 0;
    if (value.get_double().get(number) != simdjson::SUCCESS || std::abs(number) > largest_exact ||
        number != std::floor(number))
        refuse(key, "a whole number", value);
    return static_cast<std::int64_t>(number);
}

/// -1 has all bits set.
inline std::uint64_t bits_of(std::string_view key, Value& value) {
    std::uint64_t bits = 0;
    if (value.get_uint64().get(bits) == simdjson::SUCCESS) return bits;
    return static_cast<std::uint64_t>(whole_number_of(key, value));
}

/// Text, or a whole number as text.
inline std::string name_of(std::string_view key, Value& value) {
    const std::string_view token = token_of(value);
    if (token.starts_with('"')) return std::string(value.get_string().value());
    const std::string_view digits = token.substr(token.starts_with('-') ? 1 : 0);
    if (digits.empty() || digits.find_first_not_of("0123456789") != std::string_view::npos ||
        (digits.size() > 1 && digits.starts_with('0')))
        refuse(key, "text or a whole number", value);
    return std::string(token);
}

}  // namespace moonbeam::capture_json
