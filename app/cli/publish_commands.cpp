#include <set>

#include "app/cli/command_level.hpp"
#include "app/cli/console.hpp"
#include "app/picture/cairo_painter.hpp"
#include "core/draw/scene_art.hpp"
#include "core/game/solved.hpp"
#include "core/io/file_type.hpp"
#include "core/io/for_players.hpp"
#include "core/io/picture_folder.hpp"
#include "core/pictures/picture_files.hpp"
#include "core/publish/export.hpp"
#include "core/publish/published_pictures.hpp"
#include "core/system/files.hpp"
#include "core/system/process.hpp"

namespace moonbeam::cli {
namespace {

// Names each picture from outside as an error, unless `--outside-pictures` is given. True if it named any.
bool refuses_outside_pictures(const Options& options, const Playlist& list) {
    if (options.outside_pictures) return false;
    const std::vector<OutsidePicture> outside = outside_pictures(list);
    if (outside.empty()) return false;
    for (const OutsidePicture& picture : outside) {
        const std::string cause = "the picture \"" + picture.file + "\" is outside the level's folder";
        report_error(FileError{cause, 0, picture.object, picture.level});
    }
    report_error(options.output.string() +
                 ": not written. If everyone who gets it may have these pictures, add --outside-pictures");
    return true;
}

// A Tiled map is for further work, so it may well hold an unfinished level.
Status run_map_export(const Options& options, const Playlist& list) {
    for (const auto& level : list.levels) {
        if (!level) report_error(level.error());
    }
    const auto written = export_map(list, options.output, !options.no_solutions);
    return written ? Status::fine : report_error(written.error());
}

Status run_page_export(const Options& options, const Playlist& list) {
    if (refuses_outside_pictures(options, list)) return Status::bad_input;
    const tl::expected<PagePictures, FileError> pictures = page_pictures(list);
    if (!pictures) return report_error(pictures.error());
    Status status = Status::fine;
    for (const std::string& error : errors_in(list)) status = report_error(error, Status::no);
    report_warnings(pictures->warnings);
    const auto written = export_page(list, *pictures, options.output, !options.no_solutions);
    if (!written) return report_error(written.error());
    for (const PagePictures::Held& picture : pictures->held) tell(options, "embedded " + picture.listed);
    if (status == Status::no) report_warning(options.output.string() + " was written all the same");
    return status;
}

View view_of_whole(const Level& level, int width) {
    constexpr double largest_side = 16384;
    constexpr double usual_side = 960;
    const double longest = std::max(level.size.x, level.size.y);
    View view;
    view.centre = level.size / 2;
    view.zoom = width > 0 ? std::min(width / level.size.x, largest_side / longest)
                          : std::clamp(longest, 320.0, 4096.0) / longest;
    view.size = {std::max(1.0, std::round(level.size.x * view.zoom)),
                 std::max(1.0, std::round(level.size.y * view.zoom))};
    view.ui_scale = std::max(0.5, view.zoom * std::min(1.0, longest / usual_side));
    return view;
}

// At tick 0 no gate has answered its switch yet.
Tick tick_to_draw(const Options& options, const Level& level) {
    if (options.tick) return *options.tick;
    if (options.solved && !level.solution.empty()) return solved_tick(level);
    return has_gates(level) && !lit_channels(level, Game(level).trace()).empty() ? gate_settling_ticks : 0;
}

void list_embedded(const Options& options, const DisplayList& list, const Pictures& pictures) {
    std::set<const Picture*> drawn;
    for (const PictureFill& fill : list.pictures) drawn.insert(fill.picture.get());
    for (const auto& [path, file] : pictures) {
        if (drawn.contains(file.picture.get()))
            tell(options, "embedded " + listed_picture(path, *file.picture, options.level));
    }
}

}  // namespace

Status run_export(const Options& options) {
    const tl::expected<Playlist, FileError> list = load_playlist(options.level, options.archive);
    if (!list) return report_error(list.error());
    return is_web_page(options.output) ? run_page_export(options, *list) : run_map_export(options, *list);
}

Status run_render(const Options& options) {
    const std::string ending = ending_of(options.output);
    if (ending != ".png" && ending != ".svg")
        return report_error(options.output.string() + ": the name must end in .png or .svg");
    if (ending == ".png" && is_standard_output(options.output) && is_terminal(Stream::output))
        return report_error("a terminal cannot show a PNG picture; send it to a file or a program");
    const tl::expected<Level, Status> read = read_level_file(options.level);
    if (!read) return read.error();
    const bool embeds = ending == ".svg";
    if (embeds && refuses_outside_pictures(options, playlist_of(*read, options.level)))
        return Status::bad_input;
    const Level seen = for_players(as_read_from(*read, options.level));
    const tl::expected<Game, Status> game = game_at_tick(options, seen, tick_to_draw(options, seen));
    if (!game) return game.error();
    const Level& level = game->level();
    const Pictures pictures = read_pictures(seen);
    for (const Problem& problem : picture_problems(seen, pictures, options.level))
        report_warning(FileError{problem.message, 0, problem.object, options.level.string()}.message());
    const std::vector<double> switch_charges = game->switch_charges();

    DisplayList list;
    Sketch sketch = Sketch(list, view_of_whole(level, options.width)).with(pictures);
    draw_scene(sketch, level, game->trace(),
               {.most_legs = game->trace().legs.size(), .switch_charges = switch_charges});
    const auto picture =
        paint_picture(list, sketch.view().size, embeds ? PictureFormat::svg : PictureFormat::png);
    if (!picture)
        return report_error(options.output.string() + ": cannot draw the picture: " + picture.error());
    const auto written = write_file(options.output, *picture);
    if (!written) return report_error(written.error());
    if (embeds) list_embedded(options, list, pictures);
    return Status::fine;
}

}  // namespace moonbeam::cli
