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
using ::ranges::adjacent_find, ::ranges::all_of, ::ranges::any_of, ::ranges::binary_search, ::ranges::copy,
    ::ranges::copy_if, ::ranges::count, ::ranges::count_if, ::ranges::equal, ::ranges::equal_range,
    ::ranges::fill, ::ranges::find, ::ranges::find_if, ::ranges::find_if_not, ::ranges::for_each,
    ::ranges::includes, ::ranges::is_permutation, ::ranges::is_sorted, ::ranges::lower_bound,
    ::ranges::make_heap, ::ranges::max, ::ranges::max_element, ::ranges::min, ::ranges::min_element,
    ::ranges::minmax, ::ranges::minmax_element, ::ranges::move, ::ranges::none_of, ::ranges::nth_element,
    ::ranges::partition_point, ::ranges::pop_heap, ::ranges::replace, ::ranges::replace_if, ::ranges::reverse,
    ::ranges::rotate, ::ranges::sort, ::ranges::stable_partition, ::ranges::stable_sort, ::ranges::transform,
    ::ranges::upper_bound;

// That of range-v3 gives only where the leftovers start.
template <class Range, class Equal = ::ranges::equal_to, class Projection = ::ranges::identity>
auto unique(Range& range, Equal same = {}, Projection projection = {}) {
    return ::ranges::make_subrange(::ranges::unique(range, same, projection), range.end());
}
}  // namespace ranges
_LIBCPP_END_NAMESPACE_STD
#endif
