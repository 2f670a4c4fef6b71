#pragma once

#include "editor/level/panels/panels.hpp"
#include "editor/shell/panels/property_rows.hpp"

// What the files that make up the inspector share.
namespace moonbeam::ui {

// The controls for values that only levels have.

/// A row for a name. `receive` gets the tab that shows now.
void text_row(LevelFrame& frame, std::string_view label, std::string_view help, const std::string& value,
              const std::function<void(Tab&, const std::string&)>& receive);

void property_row(LevelFrame& frame, const Property<std::vector<Vec2>>& property);
void property_row(LevelFrame& frame, const Property<Holes>& property);
/// Free-form `properties`: a row for each key, and one to add another.
void property_row(LevelFrame& frame, const Property<Data>& property);

/// While there is no value, the swatch shows the `suggestion`.
void property_row(LevelFrame& frame, const Property<std::optional<Tint>>& property);
void property_row(LevelFrame& frame, const Property<PicturePath>& property);

inline Tint tint_of(Rgba color) {
    return {std::uint32_t{color.red} << 16U | std::uint32_t{color.green} << 8U | color.blue};
}

inline constexpr std::string_view properties_help = "Free-form data for your own game, kept as it is";

/// What a value starts as when the designer first switches it on.
template <class Value>
Value suggestion_for(std::string_view key, double angle) {
    if constexpr (std::is_same_v<Value, std::optional<double>>) {
        return 90;
    } else if constexpr (std::is_same_v<Value, std::optional<Vec2>>) {
        const Vec2 around{tidy(wrap_degrees(angle - 45)), tidy(wrap_degrees(angle + 45))};
        return key == "range" ? around : key == "star_pieces" ? Vec2{2, 3} : Vec2{20, 40};
    } else if constexpr (std::is_same_v<Value, std::vector<Vec2>>) {
        return key == "rail" ? Value{{-120, 0}, {120, 0}} : key == "path" ? Value{{200, 0}} : Value{};
    } else if constexpr (std::is_same_v<Value, std::optional<Tint>>) {
        return tint_of(theme::note);
    } else {
        return {};
    }
}

/// For when nothing is selected.
void draw_level_inspector(LevelFrame& frame);
/// Draws nothing unless all that is selected belongs to one copy. True if it is the whole of that copy.
bool draw_copy_rows(LevelFrame& frame);
/// The selection's group and layer, where there are any.
void draw_filing_rows(LevelFrame& frame);

}  // namespace moonbeam::ui
