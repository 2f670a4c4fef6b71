#pragma once

#include <filesystem>
#include <vector>

#include "core/design/generate/recipe.hpp"
#include "core/light/tracer.hpp"

namespace moonbeam::cli {

enum class Status : std::uint8_t {
    fine = 0,
    no = 1,         ///< The command worked, and the answer is no.
    bad_input = 2,  ///< Unreadable input or wrong usage.
};

/// What the command line asked for. Each command reads the options that it offers.
struct Options {
    std::filesystem::path level;
    std::filesystem::path archive;  ///< The zip file that `level` was unpacked from, if any.
    std::vector<std::filesystem::path> paths;
    std::filesystem::path output;
    bool json = false;
    bool solved = false;
    int scene = 1;
    bool shortcuts = false;
    bool fewest = false;
    bool deep = false;
    bool contacts = false;
    bool no_solutions = false;
    bool outside_pictures = false;
    std::optional<double> seconds;
    std::optional<std::size_t> work;
    std::uint64_t seed = 1;
    std::optional<std::size_t> repair;  ///< Its number in the list, from 1.
    std::optional<PuzzleStyle> style;
    std::optional<int> difficulty;
    std::size_t pieces = 0;  ///< 0 leaves it open.
    std::optional<Ingredients> ingredients;
    std::size_t max_bounces = TraceLimits{}.bounces_per_light;
    Tick ticks = 0;            ///< How many to simulate.
    std::optional<Tick> tick;  ///< The one to look at.
    int width = 0;             ///< Of a picture; 0 follows the level's size.
    std::string walls;         ///< The tile layer that an import takes as walls.
};

// window_commands.cpp
Status run_editor(const Options& options);
Status run_play(const Options& options);
Status run_lab(const Options& options);
// file_commands.cpp
Status run_fmt(const Options& options);
Status run_import(const Options& options);
Status run_schema(const Options& options);
// tick_commands.cpp
Status run_trace(const Options& options);
Status run_collide(const Options& options);
// design_commands.cpp
Status run_harden(const Options& options);
Status run_generate(const Options& options);
// publish_commands.cpp
Status run_export(const Options& options);
Status run_render(const Options& options);
// Each of these has a file of its own.
Status run_audit(const Options& options);
Status run_check(const Options& options);
Status run_report(const Options& options);
Status run_simulate(const Options& options);
Status run_solve(const Options& options);

Status run_command_line(const std::vector<std::string>& arguments);

}  // namespace moonbeam::cli
