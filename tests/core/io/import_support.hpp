#pragma once

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "core/io/exchange/exchange.hpp"
#include "tests/support/levels.hpp"

namespace moonbeam::test {

inline std::string notes_of(const Imported& imported) {
    std::string all;
    for (const FileError& note : imported.notes) all += note.detail() + "\n";
    return all;
}

/// A map of 10 by 10 cells of 32 units.
inline std::string tmx_with(std::string_view content, std::string_view attributes = "") {
    return fmt::format(R"(<map width="10" height="10" tilewidth="32" tileheight="32" {}>{}</map>)",
                       attributes, content);
}

inline Imported must_import(std::string text, std::string_view source = "") {
    auto imported = import_level_with(std::move(text), source);
    REQUIRE_MESSAGE(imported.has_value(), imported.error().message());
    return *imported;
}

/// The corners of an object, sorted and cleared of rounding.
inline std::vector<Vec2> sorted_corners(const Object& object) {
    std::vector<Vec2> corners = outline_of(object).points;
    for (Vec2& corner : corners) corner = tidy(corner);
    std::ranges::sort(corners);
    return corners;
}

}  // namespace moonbeam::test
