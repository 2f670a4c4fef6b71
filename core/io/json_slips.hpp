#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace moonbeam {

/// A mistake that people make when they type or paste JSON.
struct JsonSlip {
    std::size_t offset = 0;  ///< Of the byte to mend, which may come before the one that stopped the parser.
    std::string cause;
};

/// Explains why a parser stopped at the byte `stop` of `text`, if the reason is a familiar one.
std::optional<JsonSlip> find_json_slip(std::string_view text, std::size_t stop);

}  // namespace moonbeam
