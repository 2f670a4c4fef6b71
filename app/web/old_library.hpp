#pragma once

// Debian 12's Emscripten has the standard library of LLVM 13. This goes ahead of every file and supplies what
// that lacks of C++20, from range-v3.

#include <version>

#if defined(_LIBCPP_VERSION) && _LIBCPP_VERSION < 16000
#include <algorithm>
#include <array>
#include <range/v3/algorithm.hpp>
#include <ranges>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

_LIBCPP_BEGIN_NAMESPACE_STD
template <class To, class From>
constexpr To bit_cast(const From& from) {
    return __builtin_bit_cast(To, from);
}

namespace ranges {
using ::ranges::adjacent_find, ::ranges::all_of, ::ranges::any_of, ::ranges::binary_search, ::ranges::copy_if,
    ::ranges::count, ::ranges::count_if, ::ranges::find, ::ranges::find_if, ::ranges::find_if_not,
    ::ranges::for_each, ::ranges::is_sorted, ::ranges::lower_bound, ::ranges::max, ::ranges::max_element,
    ::ranges::min, ::ranges::min_element, ::ranges::nth_element, ::ranges::none_of, ::ranges::replace,
    ::ranges::replace_if, ::ranges::reverse, ::ranges::rotate, ::ranges::sort, ::ranges::stable_sort,
    ::ranges::transform, ::ranges::upper_bound;
}
_LIBCPP_END_NAMESPACE_STD
#endif
