#include "editor/level/edits/boards.hpp"

namespace moonbeam::editor {

namespace {

constexpr double quarter_turn = 90;

}  // namespace

void fit_to_cell(Object& object, double cell) {
    constexpr double share_of_a_piece = 0.7;
    const bool fills_it = object.is<Wall>() || object.is<Zone>();
    const double width = tidy(cell * (fills_it ? 1 : share_of_a_piece));
    if (auto* box = std::get_if<BoxShape>(&object.shape)) box->size = {width, width};
    if (auto* circle = std::get_if<CircleShape>(&object.shape)) circle->radius = width / 2;
    auto* segment = std::get_if<SegmentShape>(&object.shape);
    if (segment == nullptr) return;
    segment->length = object.facts().reflects() ? cell : width;
    object.angle = object.facts().reflects() ? 45 : 90;
    if (auto* mirror = std::get_if<Mirror>(&object.kind)) mirror->two_sided = true;
    if (object.player.rotate) object.player.step = quarter_turn;
}

void keep_on_cells(const PlayerRights& before, PlayerRights& rights, double cell) {
    if (cell == 0) return;
    if (rights.rotate && !before.can_turn()) rights.step = quarter_turn;
    // Steps alone would still let it turn.
    if (!rights.rotate && before.rotate && rights.step == quarter_turn) rights.step = 0;
    if (!rights.rail.empty()) return;
    const bool was_free = before.move || before.tray;
    const bool is_free = rights.move || rights.tray;
    if (is_free && !was_free && rights.grid == 0) rights.grid = cell;
    // A grid alone would still let it move.
    if (was_free && !is_free && rights.grid == cell) rights.grid = 0;
}

}  // namespace moonbeam::editor
