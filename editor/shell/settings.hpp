#pragma once

#include <tl/expected.hpp>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/geometry/vec2.hpp"
#include "core/level/field.hpp"
#include "core/system/file_error.hpp"

namespace moonbeam::editor {

/// The designer's preferences and the window's layout. Sizes are in points.
struct Settings {
    double ui_scale = 1;
    double grid_size = 20;
    bool wheel_pans = false;

    bool snap = true;
    bool snap_to_grid = true;
    bool snap_to_angles = true;
    bool snap_to_ends = true;
    bool snap_to_beam = true;

    bool show_grid = true;
    bool show_ghosts = true;
    bool mark_scenery = true;
    bool show_hit_labels = false;
    bool show_solver = false;
    bool show_frame_time = false;
    bool show_normals = false;
    bool show_angles = false;
    bool show_surfaces = false;
    bool show_cells = false;
    bool show_contacts = true;
    bool show_velocities = true;
    bool show_bounds = false;
    bool show_pair_cells = false;

    Vec2 window_size{1280, 800};
    double left_width = 208;
    double right_width = 280;
    double bottom_height = 160;
    std::vector<std::string> recent_files;

    /// What the settings dialog offers.
    static constexpr auto preferences() {
        return std::tuple{
            field(&Settings::ui_scale, "ui_scale", "UI scale", "Multiplies the screen's own scale", {0.5, 3}),
            field(&Settings::grid_size, "grid_size", "Grid size", "In level units", {0.001, 10'000}),
            field(&Settings::wheel_pans, "wheel_pans", "Scrolling pans",
                  "For touchpads. Ctrl and scrolling still zooms")};
    }
    static constexpr auto snapping() {
        return std::tuple{field(&Settings::snap_to_grid, "snap_to_grid", "Snap to grid",
                                "Points go to the nearest grid crossing"),
                          field(&Settings::snap_to_angles, "snap_to_angles", "Snap to angles",
                                "Turning catches on multiples of 15°"),
                          field(&Settings::snap_to_ends, "snap_to_ends", "Snap to ends",
                                "Points catch on other objects' ends, corners and centres"),
                          field(&Settings::snap_to_beam, "snap_to_beam", "Snap to beam",
                                "Points catch on the light's path")};
    }
    static constexpr auto fields() {
        const auto remembered = [](auto member, std::string_view key, Range range = {}) {
            return field(member, key, "", "", range);
        };
        return std::tuple_cat(preferences(), snapping(),
                              std::tuple{remembered(&Settings::snap, "snap"),
                                         remembered(&Settings::show_grid, "show_grid"),
                                         remembered(&Settings::show_ghosts, "show_ghosts"),
                                         remembered(&Settings::mark_scenery, "mark_scenery"),
                                         remembered(&Settings::show_hit_labels, "show_hit_labels"),
                                         remembered(&Settings::show_solver, "show_solver"),
                                         remembered(&Settings::show_frame_time, "show_frame_time"),
                                         remembered(&Settings::show_normals, "show_normals"),
                                         remembered(&Settings::show_angles, "show_angles"),
                                         remembered(&Settings::show_surfaces, "show_surfaces"),
                                         remembered(&Settings::show_cells, "show_cells"),
                                         remembered(&Settings::show_contacts, "show_contacts"),
                                         remembered(&Settings::show_velocities, "show_velocities"),
                                         remembered(&Settings::show_bounds, "show_bounds"),
                                         remembered(&Settings::show_pair_cells, "show_pair_cells"),
                                         remembered(&Settings::window_size, "window_size", {400, 16'000}),
                                         remembered(&Settings::left_width, "left_width", {0, 4000}),
                                         remembered(&Settings::right_width, "right_width", {0, 4000}),
                                         remembered(&Settings::bottom_height, "bottom_height", {0, 4000}),
                                         remembered(&Settings::recent_files, "recent_files")});
    }
    bool operator==(const Settings&) const = default;
};

struct LoadedSettings {
    Settings settings;
    std::optional<FileError> damage;
};

/// Never fails: whatever is missing or cannot be read keeps its default.
LoadedSettings load_settings(const std::filesystem::path& file);
tl::expected<void, FileError> save_settings(const Settings& settings, const std::filesystem::path& file);

}  // namespace moonbeam::editor
