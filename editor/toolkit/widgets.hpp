#pragma once

#include <functional>
#include <string>

#include "core/draw/sketch.hpp"
#include "editor/toolkit/style.hpp"

// ImGui reads "%" and "##" in labels as syntax. A user's text is shown only through these, which do not.
namespace moonbeam::ui {

void text(std::string_view words, Rgba color = theme::text);
void wrapped_text(std::string_view words, Rgba color = theme::text);
void heading(std::string_view words, Rgba color = theme::text);
/// The title of a part of a panel.
void section(std::string_view title);

/// Draws at a place without taking up room, cut off at `right`.
void text_at(ImVec2 place, float right, std::string_view words, Rgba color = theme::text);

/// A selectable row. True when it is clicked.
bool row(int id, std::string_view words, bool selected, Rgba color = theme::text, float indent = 0);
bool toggle_button(const char* label, bool chosen, ImVec2 size = {});

/// Five dots, of which `rating` are lit. `first` is the centre of the leftmost.
void draw_rating_dots(Vec2 first, int rating);

/// For the last item.
void tooltip(std::string_view words, std::string_view shortcut = {});

/// Draws a small picture of the part `shown` of a level.
void picture(const Bounds& area, const Bounds& shown, double detail,
             const std::function<void(Sketch&)>& draw);
Bounds last_item_area();

/// Calls `draw_row` for only the rows in sight. `scroll_to` is brought into sight.
void visible_rows(std::size_t count, float row_height, std::optional<std::size_t> scroll_to,
                  const std::function<void(std::size_t)>& draw_row);

}  // namespace moonbeam::ui
