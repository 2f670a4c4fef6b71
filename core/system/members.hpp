#pragma once

#include <cstddef>
#include <tuple>
#include <type_traits>

// The members of a plain record, without a list that someone could forget to extend.
namespace moonbeam {

/// Stands for a value of any type while the members are counted.
struct AnyMember {
    template <class T>
    operator T() const;  // NOLINT(google-explicit-constructor)
};

template <class Record, class... Members>
constexpr std::size_t member_count() {
    if constexpr (requires { Record{Members{}..., AnyMember{}}; }) {
        return member_count<Record, Members..., AnyMember>();
    } else {
        return sizeof...(Members);
    }
}

/// A tuple of references. It does not compile for a record with a base class or with too many members.
template <class Record>
auto members_of(Record& record) {
    constexpr std::size_t count = member_count<std::remove_const_t<Record>>();
// The language can name a record's members only by a list of the right length.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define MOONBEAM_MEMBERS(length, ...) \
    if constexpr (count == length) {  \
        auto& [__VA_ARGS__] = record; \
        return std::tie(__VA_ARGS__); \
    }
    // NOLINTEND(bugprone-macro-parentheses)
    MOONBEAM_MEMBERS(1, a)
    MOONBEAM_MEMBERS(2, a, b)
    MOONBEAM_MEMBERS(3, a, b, c)
    MOONBEAM_MEMBERS(4, a, b, c, d)
    MOONBEAM_MEMBERS(5, a, b, c, d, e)
    MOONBEAM_MEMBERS(6, a, b, c, d, e, f)
    MOONBEAM_MEMBERS(7, a, b, c, d, e, f, g)
    MOONBEAM_MEMBERS(8, a, b, c, d, e, f, g, h)
    MOONBEAM_MEMBERS(9, a, b, c, d, e, f, g, h, i)
    MOONBEAM_MEMBERS(10, a, b, c, d, e, f, g, h, i, j)
    MOONBEAM_MEMBERS(11, a, b, c, d, e, f, g, h, i, j, k)
    MOONBEAM_MEMBERS(12, a, b, c, d, e, f, g, h, i, j, k, l)
    MOONBEAM_MEMBERS(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
    MOONBEAM_MEMBERS(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
    MOONBEAM_MEMBERS(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
    MOONBEAM_MEMBERS(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
    MOONBEAM_MEMBERS(17, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q)
    MOONBEAM_MEMBERS(18, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r)
    MOONBEAM_MEMBERS(19, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s)
    MOONBEAM_MEMBERS(20, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t)
    MOONBEAM_MEMBERS(21, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u)
    MOONBEAM_MEMBERS(22, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v)
    MOONBEAM_MEMBERS(23, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w)
    MOONBEAM_MEMBERS(24, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x)
#undef MOONBEAM_MEMBERS
}

}  // namespace moonbeam
