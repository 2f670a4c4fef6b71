#pragma once

#include <tl/expected.hpp>

#include "core/io/map_reader.hpp"

// Other programs spell values loosely: a number in quotes, 1 for true, a colour in hexadecimal.
namespace moonbeam {

// `data` as a level file would spell a value of the second argument's type, where its meaning is plain.
// Anything else comes back unchanged.
Data respelled(const Data& data, bool any);
Data respelled(const Data& data, double any);
Data respelled(const Data& data, std::int64_t any);
Data respelled(const Data& data, const std::string& any);
Data respelled(const Data& data, Vec2 any);
Data respelled(const Data& data, Color any);

Data respelled(const Data& data, Tint any);
inline Data respelled(const Data& data, const PicturePath& /*any*/) {
    return data;
}
/// The list that `data` spells as JSON text, or else `data`.
Data with_list_parsed(const Data& data);

template <class Choice>
    requires std::is_enum_v<Choice>
Data respelled(const Data& data, Choice /*any*/) {
    return data;
}

template <class T>
Data respelled(const Data& data, const std::optional<T>& /*any*/) {
    return respelled(data, T{});
}

template <class T>
Data respelled(const Data& data, const std::vector<T>& /*any*/) {
    Data whole = with_list_parsed(data);
    if (auto* list = std::get_if<Data::List>(&whole.value)) {
        for (Data& item : *list) item = respelled(item, T{});
    }
    return whole;
}

/// Sets `value`, or leaves it alone and says why.
template <class T>
tl::expected<void, std::string> read_loosely(std::string_view key, const Data& data, T& value, Range range) {
    Data::Map entries;
    entries.push_back({std::string(key), respelled(data, value)});
    const Data holder{std::move(entries)};
    Findings findings;
    T read = value;
    MapReader(holder, key, findings).read(key, read, range);
    if (findings.error) return tl::make_unexpected(findings.error->cause);
    value = std::move(read);
    return {};
}

/// Reads one JSON object of another program. A fault concerns only this object, and null counts as missing.
class LooseReader {
public:
    explicit LooseReader(const Data& data);

    std::uint32_t line() const { return line_; }
    /// Null if the key is missing.
    const Data* take(std::string_view key);
    const Data::List& take_list(std::string_view key);

    /// Leaves `value` alone if the key is missing or its value will not do.
    template <class T>
    void read(std::string_view key, T& value, Range range = {}) {
        const Data* data = take(key);
        if (data == nullptr) return;
        if (const auto done = read_loosely(key, *data, value, range); !done) fail(done.error());
    }

    template <class T>
    T read_or(std::string_view key, T fallback, Range range = {}) {
        read(key, fallback, range);
        return fallback;
    }

    template <class T>
    T require(std::string_view key, Range range = {}) {
        if (take(key) == nullptr) fail('"' + std::string(key) + "\" is missing");
        return read_or(key, T{}, range);
    }

    std::string text(std::string_view key) { return read_or(key, std::string()); }

    /// Only the first fault is kept.
    void fail(std::string cause);
    const std::optional<std::string>& fault() const { return fault_; }

    std::vector<const DataEntry*> unread_entries() const;

private:
    std::span<const DataEntry> entries_;
    std::uint32_t line_;
    std::vector<std::string_view> taken_;
    std::optional<std::string> fault_;
};

}  // namespace moonbeam
