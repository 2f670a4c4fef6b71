#pragma once

#include "editor/shell/panels/frame.hpp"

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
    std::function<void(Shell&, const Edit&)> apply;
    /// What an optional value becomes when it is switched on.
    Value suggestion{};
};

/// Starts a row, leaving the cursor where its control goes.
void row_label(std::string_view label, std::string_view help);

/// Starts a row, and keeps its controls apart from those of other rows.
class RowScope {
public:
    template <class Value>
    explicit RowScope(const Property<Value>& property) {
        ImGui::PushID(property.label.data(), property.label.data() + property.label.size());
        row_label(property.label, property.help);
    }
    RowScope(const RowScope&) = delete;
    RowScope& operator=(const RowScope&) = delete;
    ~RowScope() { ImGui::PopID(); }
};

template <class Value>
void set_later(Frame& frame, const Property<Value>& property, Value value) {
    frame.later([apply = property.apply, value](Shell& shell) {
        apply(shell, [&](Value& target) { target = value; });
    });
}

/// A list to choose from. Nothing is `present` where the selected objects disagree. Gives what was picked.
std::optional<std::size_t> choice_row(std::string_view label, std::string_view help,
                                      std::span<const std::string> names, std::optional<std::size_t> present);

template <class Choice>
    requires std::is_enum_v<Choice>
void property_row(Frame& frame, const Property<Choice>& property) {
    constexpr auto choices = choices_of(Choice{});
    std::array<std::string, choices.size()> names;
    std::optional<std::size_t> present;
    for (std::size_t i = 0; i < choices.size(); ++i) {
        names[i] = name_of(choices[i]);
        if (choices[i] == property.value && !property.mixed[0]) present = i;
    }
    if (const auto picked = choice_row(property.label, property.help, names, present))
        set_later(frame, property, choices[*picked]);
}

void property_row(Frame& frame, const Property<bool>& property);
void property_row(Frame& frame, const Property<double>& property);
void property_row(Frame& frame, const Property<std::int64_t>& property);
void property_row(Frame& frame, const Property<Vec2>& property);
void property_row(Frame& frame, const Property<std::optional<double>>& property);
void property_row(Frame& frame, const Property<std::optional<Vec2>>& property);
void property_row(Frame& frame, const Property<std::string>& property);
void property_row(Frame& frame, const Property<Color>& property);
void property_row(Frame& frame, const Property<std::optional<Color>>& property);

}  // namespace moonbeam::ui
