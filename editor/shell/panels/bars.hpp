#pragma once

#include "editor/shell/panels/frame.hpp"

// What frames every page.
namespace moonbeam::ui {

void draw_menu_bar(Frame& frame);
/// `last_shown` is kept between frames, so that it can scroll to a page that has come into view.
void draw_tab_bar(Frame& frame, std::weak_ptr<editor::Page>& last_shown);
void draw_status_bar(Frame& frame, const Status& status);

}  // namespace moonbeam::ui
