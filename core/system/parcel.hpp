#pragma once

#include <array>
#include <cstring>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/system/members.hpp"

// Values as bytes, for their way between a page and its workers. Both ends are the same build of the same
// program, so this is no file format: nothing is checked, and nothing may be stored.
namespace moonbeam {

class Parcel;

/// How a type is put into a parcel and taken out. Numbers, plain records and the standard containers are
/// covered here. Any other type needs a specialisation, and a pointer or a view does not compile.
template <class T>
struct Packing;

class Parcel {
public:
    Parcel() = default;
    explicit Parcel(std::string_view bytes) : unread_(bytes) {}

    template <class... Values>
    void put(const Values&... values) {
        (Packing<Values>::put(*this, values), ...);
    }
    template <class... Values>
    void take(Values&... values) {
        (Packing<Values>::take(*this, values), ...);
    }
    template <class Value>
    Value taken() {
        Value value{};
        take(value);
        return value;
    }

    void put_bytes(std::string_view bytes) { written_ += bytes; }
    std::string_view take_bytes(std::size_t count) {
        const std::string_view bytes = unread_.substr(0, count);
        unread_.remove_prefix(count);
        return bytes;
    }
    std::string written() && { return std::move(written_); }

private:
    std::string written_;
    std::string_view unread_;
};

template <class Value>
std::string packed(const Value& value) {
    Parcel parcel;
    parcel.put(value);
    return std::move(parcel).written();
}

template <class Value>
Value unpacked(std::string_view bytes) {
    return Parcel(bytes).taken<Value>();
}

template <class T>
struct Packing {
    static constexpr bool is_number = std::is_arithmetic_v<T> || std::is_enum_v<T>;
    static_assert(is_number || std::is_aggregate_v<T>, "this type needs a Packing of its own");

    static void put(Parcel& parcel, const T& value) {
        if constexpr (is_number) {
            parcel.put_bytes({reinterpret_cast<const char*>(&value), sizeof value});
        } else if constexpr (!std::is_empty_v<T>) {
            std::apply([&](const auto&... each) { parcel.put(each...); }, members_of(value));
        }
    }
    static void take(Parcel& parcel, T& value) {
        if constexpr (is_number) {
            std::memcpy(&value, parcel.take_bytes(sizeof value).data(), sizeof value);
        } else if constexpr (!std::is_empty_v<T>) {
            std::apply([&](auto&... each) { parcel.take(each...); }, members_of(value));
        }
    }
};

/// For a record that adds `Members` to a `Base`.
template <class Record, class Base, auto... Members>
struct DerivedPacking {
    static_assert(member_count<Record>() == 1 + sizeof...(Members), "a member is missing from the list");

    static void put(Parcel& parcel, const Record& record) {
        parcel.put(static_cast<const Base&>(record), record.*Members...);
    }
    static void take(Parcel& parcel, Record& record) {
        parcel.take(static_cast<Base&>(record), record.*Members...);
    }
};

template <class Tuple>
struct TuplePacking {
    static void put(Parcel& parcel, const Tuple& tuple) {
        std::apply([&](const auto&... each) { parcel.put(each...); }, tuple);
    }
    static void take(Parcel& parcel, Tuple& tuple) {
        std::apply([&](auto&... each) { parcel.take(each...); }, tuple);
    }
};
template <class... Parts>
struct Packing<std::tuple<Parts...>> : TuplePacking<std::tuple<Parts...>> {};
template <class First, class Second>
struct Packing<std::pair<First, Second>> : TuplePacking<std::pair<First, Second>> {};
template <class Part, std::size_t Count>
struct Packing<std::array<Part, Count>> : TuplePacking<std::array<Part, Count>> {};

template <>
struct Packing<std::string> {
    static void put(Parcel& parcel, const std::string& text) {
        parcel.put(text.size());
        parcel.put_bytes(text);
    }
    static void take(Parcel& parcel, std::string& text) {
        text = parcel.take_bytes(parcel.taken<std::size_t>());
    }
};

template <class Item>
struct Packing<std::vector<Item>> {
    static void put(Parcel& parcel, const std::vector<Item>& list) {
        parcel.put(list.size());
        for (const auto& item : list) parcel.put<Item>(item);
    }
    static void take(Parcel& parcel, std::vector<Item>& list) {
        list.clear();
        for (auto left = parcel.taken<std::size_t>(); left > 0; --left) list.push_back(parcel.taken<Item>());
    }
};

template <class Value>
struct Packing<std::optional<Value>> {
    static void put(Parcel& parcel, const std::optional<Value>& maybe) {
        parcel.put(maybe.has_value());
        if (maybe) parcel.put(*maybe);
    }
    static void take(Parcel& parcel, std::optional<Value>& maybe) {
        maybe = parcel.taken<bool>() ? std::optional(parcel.taken<Value>()) : std::nullopt;
    }
};

/// What is shared arrives as a copy for each holder.
template <class Value>
struct Packing<std::shared_ptr<const Value>> {
    static void put(Parcel& parcel, const std::shared_ptr<const Value>& shared) {
        parcel.put(shared != nullptr);
        if (shared) parcel.put(*shared);
    }
    static void take(Parcel& parcel, std::shared_ptr<const Value>& shared) {
        shared = parcel.taken<bool>() ? std::make_shared<const Value>(parcel.taken<Value>()) : nullptr;
    }
};

template <class... Choices>
struct Packing<std::variant<Choices...>> {
    static void put(Parcel& parcel, const std::variant<Choices...>& variant) {
        parcel.put(variant.index());
        std::visit([&](const auto& choice) { parcel.put(choice); }, variant);
    }
    static void take(Parcel& parcel, std::variant<Choices...>& variant) {
        using Take = void (*)(Parcel&, std::variant<Choices...>&);
        static constexpr std::array<Take, sizeof...(Choices)> takes{take_choice<Choices>...};
        takes.at(parcel.taken<std::size_t>())(parcel, variant);
    }

private:
    template <class Choice>
    static void take_choice(Parcel& parcel, std::variant<Choices...>& variant) {
        parcel.take(variant.template emplace<Choice>());
    }
};

}  // namespace moonbeam
