#pragma once

#include "editor/ui/parts/frame.hpp"

// A labelled control for each type of value that a field can have.
namespace moonbeam::ui {

template <class Value>
struct Property {
    using Edit = std::function<void(Value&)>;

    std::string_view label;
    std::string_view help;
    Range range;
    Value value{};
    /// Where the selected objects disagree. A vector has one flag for each coordinate.
    std::array<bool, 2> mixed{};
    /// Makes the edit to every value that the row stands for.
    std::function<void(Editor&, const Edit&)> apply;
    /// What an optional value becomes when it is switched on.
    Value suggestion{};
};

/// Starts a row, leaving the cursor where its control goes.
void row_label(std::string_view label, std::string_view help);

void property_row(Frame& frame, const Property<bool>& property);
void property_row(Frame& frame, const Property<double>& property);
void property_row(Frame& frame, const Property<std::int64_t>& property);
void property_row(Frame& frame, const Property<Vec2>& property);
void property_row(Frame& frame, const Property<std::optional<double>>& property);
void property_row(Frame& frame, const Property<std::optional<Vec2>>& property);
void property_row(Frame& frame, const Property<Repeat>& property);
void property_row(Frame& frame, const Property<std::string>& property);
void property_row(Frame& frame, const Property<Color>& property);
void property_row(Frame& frame, const Property<std::optional<Color>>& property);
void property_row(Frame& frame, const Property<std::vector<Vec2>>& property);
/// Free-form `properties`: a row for each key, and one to add another.
void property_row(Frame& frame, const Property<Data>& property);

}  // namespace moonbeam::ui
