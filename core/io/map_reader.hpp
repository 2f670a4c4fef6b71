#pragma once

#include <functional>
#include <optional>
#include <span>
#include <utility>

#include "core/geometry/vec2.hpp"
#include "core/level/color.hpp"
#include "core/level/data.hpp"
#include "core/level/field.hpp"
#include "core/level/shape.hpp"
#include "core/level/spelled.hpp"
#include "core/system/file_error.hpp"

namespace moonbeam {

/// What reading a file has found wrong so far. Only the first error is kept.
struct Findings {
    std::optional<FileError> error;
    std::vector<FileError> warnings;

    /// Only the first thousand are kept.
    void warn(FileError warning);
};

/// Reads the keys of one JSON object into typed values, and remembers which it was asked for.
class MapReader {
public:
    /// `what` names the value in the error if it is not a JSON object; `object` is the id to blame.
    MapReader(const Data& data, std::string_view what, Findings& findings, std::string object = {});

    void blame(std::string object) { object_ = std::move(object); }
    bool has(std::string_view key) const { return find_entry(*map_, key) != nullptr; }

    /// The value of a key that is now known, or null if the file leaves it out.
    const Data* take(std::string_view key);
    /// The same, but leaving it out is an error.
    const Data* require(std::string_view key);
    /// The elements of a list; none if the file leaves it out.
    const Data::List& take_list(std::string_view key);

    /// Leaves `value` alone if the file leaves the key out.
    template <class T>
    void read(std::string_view key, T& value, Range range = {}) {
        if (const Data* data = take(key)) convert(*data, {key, range}, value);
    }

    /// Leaving the key out is an error.
    template <class T>
    void read_required(std::string_view key, T& value, Range range = {}) {
        if (const Data* data = require(key)) convert(*data, {key, range}, value);
    }

    template <class Owner, class Fields>
    void read_fields(Owner& owner, const Fields& fields) {
        std::apply([&](const auto&... each) { (read_field(owner.*each.member, each), ...); }, fields);
    }

    /// For a key that the first release did not know, so that files of that time may use it for something
    /// else. If `read(value, findings)` finds an error, the key stays an unknown one and gets a warning.
    void read_if_it_fits(std::string_view key, const std::function<void(const Data&, Findings&)>& read);

    /// Warns of each key that was not asked for, and returns those entries.
    Data::Map unknown_keys();

    /// Blames the line of `key`, or of the whole JSON object if there is no such key.
    void fail(std::string_view key, std::string cause);

private:
    struct Slot {
        std::string_view key;
        Range range;
    };

    template <class Value, class Described>
    void read_field(Value& value, const Described& field) {
        if (!field.is_later || !has(field.key)) return read(field.key, value, field.range);
        read_if_it_fits(field.key, [&](const Data& data, Findings& own) {
            Value read = value;
            const Data no_keys{Data::Map{}};
            MapReader reader(no_keys, {}, own);
            reader.convert(data, {field.key, field.range}, read);
            if constexpr (std::is_same_v<Described, Field<PathShape, Holes>>)
                reader.reject_short_holes(data, {field.key, field.range}, read);
            if (!own.error) value = std::move(read);
        });
    }

    void reject(const Data& data, const Slot& slot, std::string_view expected);
    void convert(const Data& data, const Slot& slot, bool& value);
    void convert(const Data& data, const Slot& slot, double& value);
    void convert(const Data& data, const Slot& slot, std::int64_t& value);
    void convert(const Data& data, const Slot& slot, std::string& value);
    void convert(const Data& data, const Slot& slot, Vec2& value);
    void reject_short_holes(const Data& data, const Slot& slot, const Holes& holes);
    std::optional<std::size_t> pick(const Data& data, const Slot& slot,
                                    std::span<const std::string_view> names);

    template <class Choice>
        requires std::is_enum_v<Choice>
    void convert(const Data& data, const Slot& slot, Choice& value) {
        constexpr auto choices = choices_of(Choice{});
        std::array<std::string_view, choices.size()> names;
        for (std::size_t i = 0; i < names.size(); ++i) names[i] = name_of(choices[i]);
        if (const std::optional<std::size_t> picked = pick(data, slot, names)) value = choices[*picked];
    }

    template <Spelled Value>
    void convert(const Data& data, const Slot& slot, Value& value) {
        const auto* text = data.as<std::string>();
        std::optional<Value> read = text != nullptr ? Value::from_text(*text) : std::nullopt;
        if (!read) return reject(data, slot, Value::expected);
        value = std::move(*read);
    }

    template <class T>
    void convert(const Data& data, const Slot& slot, std::optional<T>& value) {
        if (!data.is_null()) convert(data, slot, value.emplace());
    }

    template <class T>
    void convert(const Data& data, const Slot& slot, std::vector<T>& values) {
        const auto* list = data.as<Data::List>();
        if (list == nullptr) return reject(data, slot, "a list");
        values.resize(list->size());
        for (std::size_t i = 0; i < values.size(); ++i) convert((*list)[i], slot, values[i]);
    }

    const Data::Map* map_;
    std::uint32_t line_;
    Findings& findings_;
    std::string object_;
    std::vector<std::string_view> known_;
    std::vector<std::string_view> misfits_;  ///< Known keys that stay unknown ones.
};

}  // namespace moonbeam
