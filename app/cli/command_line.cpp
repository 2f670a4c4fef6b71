#include <CLI/CLI.hpp>
#include <iostream>

#include "app/cli/console.hpp"
#include "app/cli/file_arguments.hpp"
#include "core/io/text.hpp"
#include "core/publish/export.hpp"
#include "core/system/files.hpp"

namespace moonbeam::cli {
namespace {

using Runner = Status (*)(const Options&);

// CLI11 alone would take 010 for eight, and wrap -1 round to a huge count.
CLI::Validator whole_number(std::int64_t least, std::int64_t most) {
    const auto check = [least, most](std::string& text) {
        constexpr std::size_t most_digits = 17;  // So that std::stoll cannot overflow.
        const bool digits = !text.empty() && text.size() <= most_digits &&
                            text.find_first_not_of("0123456789") == std::string::npos;
        const std::int64_t value = digits ? std::stoll(text) : -1;
        if (value < least || value > most) {
            return text + " is not a whole number from " + std::to_string(least) + " to " +
                   std::to_string(most);
        }
        text = std::to_string(value);
        return std::string();
    };
    return {check, ""};
}

std::filesystem::path input_path(const std::string& typed) {
    return typed == "-" ? standard_input() : std::filesystem::path(typed);
}

class Grammar {
public:
    Grammar() {
        app_.set_version_flag("--version", "moonbeam " MOONBEAM_VERSION);
        app_.footer(
            "A file named - is standard input, or after -o standard output.\n"
            "Exit status: 0 fine, 1 the answer is no, 2 unreadable input or wrong usage.");
        app_.require_subcommand(0, 1);
        app_.add_option("FILE", files_,
                        "Levels, packs, zip files, playtest files, replays or captures to open in the editor")
            ->type_name("");

        command("play", "Play a level or a pack; without one, the campaign", run_play)
            .add_option("FILE", level_, "A level or a pack")
            ->type_name("");

        CLI::App& trace = level_command("trace", "Print the light's path at tick 0", run_trace);
        add_solved(trace);
        add_json(trace);
        add_number(trace, "--max-bounces", options_.max_bounces, 0, max_tick,
                   "Bounces allowed for each light (default 10000)");

        CLI::App& check =
            command("check", "List the problems in levels, packs, replays or folders", run_check);
        check.add_option("PATH", files_, "Files, folders or zip files")->required()->type_name("");
        add_json(check);
        check.add_flag("--deep", options_.deep,
                       "Also solve each level, and look for shortcuts and tight aim");
        add_effort(check);

        add_output(level_command("fmt", "Print a level in canonical form", run_fmt),
                   "Write to this file instead");

        CLI::App& render = level_command("render", "Draw a level as a PNG or SVG picture", run_render);
        add_output(render, "The picture; its ending picks the format")->required();
        add_format(render, {"png", "svg"});
        add_solved(render);
        add_tick(render);
        add_outside_pictures(render);
        add_number(render, "--width", options_.width, 16, 16384, "Width in pixels");

        CLI::App& simulate = level_command("simulate", "Run the game without a window", run_simulate);
        add_number(simulate, "--ticks", options_.ticks, 0, max_tick, "How many ticks of 1/60 s to run")
            ->required();
        add_solved(simulate);
        add_json(simulate);
        simulate.add_flag("--contacts", options_.contacts, "List each contact of the balls and crates");
        simulate.add_option("--capture", output_, "Save the bodies' run as a .jsonl capture")
            ->type_name("OUT");

        CLI::App& collide = level_command("collide", "List the closed shapes that overlap", run_collide);
        add_solved(collide);
        add_tick(collide);
        add_json(collide);

        CLI::App& solve = level_command("solve", "Search for a win, without the stored solution", run_solve);
        solve.add_flag("--shortcuts", options_.shortcuts,
                       "Also find wins that are not intended, or prove that there are none");
        solve.add_flag("--fewest", options_.fewest, "Also prove the fewest pieces that any win moves");
        add_effort(solve);
        add_json(solve);

        add_harden_command();
        add_generate_command();
        add_report_command();
        add_exchange_commands();
        CLI::App& audit = command("audit", "Check another game's recorded collisions", run_audit);
        audit.add_option("CAPTURE", level_, "A .jsonl capture")->required()->type_name("");
        add_json(audit);
        command("lab", "Open the collision Lab", run_lab)
            .add_option("SCENE", options_.scene, "From 1 to 9")
            ->type_name("")
            ->transform(whole_number(1, 9));
    }

    Status run(int argc, const char* const* argv) {
        try {
            app_.parse(argc, argv);
        } catch (const CLI::ParseError& error) {
            return app_.exit(error) == 0 ? Status::fine : Status::bad_input;
        }
        if (!level_.empty() && !files_.empty() && runner_ != run_report)
            return report_error("unexpected argument: " + files_.front());
        options_.level = input_path(level_);
        std::ranges::transform(files_, std::back_inserter(options_.paths), input_path);
        if (output_ == "-" || is_standard_output(output_)) {
            options_.output = standard_output(format_.empty() ? usual_format_ : format_);
        } else if (format_.empty()) {
            options_.output = output_;
        } else {
            return report_error("--format goes with \"-o -\"; a file's ending picks its format");
        }
        if (const std::optional<FileError> loss = loss_by_output()) return report_error(*loss);
        ZipInputs zips;
        if (reads_zip_files()) {
            if (const auto unpacked = zips.unpack(options_); !unpacked) return report_error(unpacked.error());
        }
        return runner_(options_);
    }

private:
    // The editor unpacks for itself. A level or a map that the others write would name pictures that are
    // gone.
    bool reads_zip_files() const {
        if (runner_ == run_export) return is_web_page(options_.output);
        return std::ranges::count(std::array{run_editor, run_fmt, run_harden, run_generate, run_import},
                                  runner_) == 0;
    }

    std::optional<FileError> loss_by_output() const {
        const bool may_work_in_place = runner_ == run_fmt && !is_standard_output(options_.output);
        if (auto loss = overwrites_input(options_.level, options_.output); loss && !may_work_in_place)
            return loss;
        return overwrites_part_of_input(options_.level, options_.output);
    }

    CLI::App& command(const std::string& name, const std::string& help, Runner runner) {
        return *app_.add_subcommand(name, help)->callback([this, runner] { runner_ = runner; });
    }
    CLI::App& level_command(const std::string& name, const std::string& help, Runner runner) {
        CLI::App& added = command(name, help, runner);
        added.add_option("LEVEL", level_, "A level file")->required()->type_name("");
        return added;
    }
    CLI::Option* add_output(CLI::App& to, const std::string& help) {
        return to.add_option("-o,--output", output_, help)->type_name("OUT");
    }
    void add_format(CLI::App& to, const std::vector<std::string>& formats) {
        to.add_option("--format", format_, "For standard output (default " + formats.front() + ")")
            ->type_name("")
            ->transform(CLI::IsMember(formats, CLI::ignore_case));
        to.preparse_callback([this, usual = formats.front()](std::size_t) { usual_format_ = usual; });
    }
    template <class Number>
    static CLI::Option* add_number(CLI::App& to, const std::string& name, Number& number, std::int64_t least,
                                   std::int64_t most, const std::string& help) {
        return to.add_option(name, number, help)->type_name("N")->transform(whole_number(least, most));
    }
    void add_tick(CLI::App& to) {
        add_number(to, "--tick", options_.tick, 0, max_tick, "Take the game at this tick");
    }
    void add_harden_command() {
        CLI::App& harden =
            level_command("harden", "Close a level's shortcuts, and widen it if it is too tight", run_harden);
        add_output(harden, "The repaired level")->required();
        add_number(harden, "--repair", options_.repair, 1, 99,
                   "Write this one of the listed repairs (default 1)");
        add_seconds(harden);
        add_seed(harden);
    }
    void add_generate_command() {
        CLI::App& generate =
            command("generate", "Make up a puzzle that is proved to have no shortcut", run_generate);
        CLI::Option* style = generate
                                 .add_option_function<std::string>(
                                     "--style",
                                     [this](const std::string& name) {
                                         options_.style = name == name_of(PuzzleStyle::board)
                                                              ? PuzzleStyle::board
                                                              : PuzzleStyle::landscape;
                                     },
                                     "Without it, a landscape of plain mirrors")
                                 ->type_name("")
                                 ->transform(CLI::IsMember({"landscape", "board"}, CLI::ignore_case));
        generate.add_option("--vary", level_, "Make another like this level, and keep what is locked in it")
            ->type_name("LEVEL")
            ->excludes(style);
        add_number(generate, "--difficulty", options_.difficulty, 1, 5,
                   "How hard the idea is, from 1 to 5 (default 3)");
        add_number(generate, "--pieces", options_.pieces, 1, most_generated_pieces,
                   "How many pieces the solution moves, from 1 to 8");
        generate
            .add_option_function<std::vector<std::string>>(
                "--with",
                [this](const std::vector<std::string>& names) {
                    const auto has = [&](const char* name) { return std::ranges::count(names, name) > 0; };
                    options_.ingredients = {has("splitters"), has("colours") || has("colors"), has("decoys"),
                                            has("water")};
                },
                "What it has, parted by commas")
            ->type_name("")
            ->delimiter(',')
            ->transform(CLI::IsMember({"mirrors", "splitters", "colours", "colors", "decoys", "water"},
                                      CLI::ignore_case));
        add_seed(generate);
        add_seconds(generate);
        add_output(generate, "Write to this file");
    }
    void add_report_command() {
        CLI::App& report = command("report", "Sum up what playtesters did", run_report);
        report.add_option("PATH", files_, "Playtest files, replays or folders of them")
            ->required()
            ->type_name("");
        report
            .add_option("--levels", level_, "The pack or the level as it is now, to see which wins still win")
            ->type_name("FILE");
        add_output(report, "Ends in .csv, for a row for each play, or .html, for a page to share");
        add_format(report, {"csv", "html"});
        add_json(report);
    }
    void add_exchange_commands() {
        CLI::App& exporting = command("export", "Write a playable web page, or a Tiled map", run_export);
        exporting.add_option("FILE", level_, "A level or a pack")->required()->type_name("");
        add_output(exporting, "Ends in .html, .tmj or .tmx")->required();
        add_format(exporting, {"html", "tmj", "tmx"});
        exporting.add_flag("--no-solutions", options_.no_solutions,
                           "Leave out the stored solutions, and with them the hints");
        add_outside_pictures(exporting);
        CLI::App& importing =
            command("import", "Make a level from a Tiled map or a Ray Optics scene", run_import);
        importing.add_option("FILE", level_, "A .tmx, .tmj or .json file")->required()->type_name("");
        add_output(importing, "The level; without it, standard output");
        importing.add_option("--walls", options_.walls, "Take this tile layer as walls")->type_name("LAYER");
        command("schema", "Print the JSON Schema of levels and packs", run_schema);
    }
    void add_outside_pictures(CLI::App& to) {
        to.add_flag("--outside-pictures", options_.outside_pictures,
                    "Also embed pictures from outside the level's or the pack's folder");
    }
    void add_seed(CLI::App& to) {
        add_number(to, "--seed", options_.seed, 0, max_tick, "Picks the random numbers (default 1)");
    }
    void add_seconds(CLI::App& to) {
        to.add_option_function<std::string>(
              "--seconds",
              [this](const std::string& typed) {
                  options_.seconds = parse_number(typed);
                  if (options_.seconds.value_or(-1) < 0)
                      throw CLI::ValidationError("--seconds", typed + " is not a number of 0 or more");
              },
              "Stop searching after this long")
            ->type_name("S");
    }
    void add_effort(CLI::App& to) {
        add_seconds(to);
        add_seed(to);
        add_number(to, "--work", options_.work, 0, max_tick,
                   "Stop after this many tries, which repeats exactly");
    }
    void add_solved(CLI::App& to) { to.add_flag("--solved", options_.solved, "Apply the stored solution"); }
    void add_json(CLI::App& to) { to.add_flag("--json", options_.json, "Print JSON for scripts"); }

    CLI::App app_{
        "Moonbeam: a level editor and sandbox for 2D light puzzles, and a debugger for 2D "
        "collision.\nWithout a command, it opens the editor.",
        "moonbeam"};
    Options options_;
    // CLI11 would split a path at its spaces.
    std::string level_;
    std::string output_;
    std::vector<std::string> files_;
    std::string format_;
    std::string usual_format_;
    Runner runner_ = run_editor;
};

}  // namespace

Status run_command_line(const std::vector<std::string>& arguments) {
    std::vector<const char*> pointers(arguments.size());
    std::ranges::transform(arguments, pointers.begin(), [](const std::string& each) { return each.c_str(); });
    const Status status = Grammar().run(static_cast<int>(pointers.size()), pointers.data());
    return std::cout.flush() ? status : report_error("cannot write to standard output");
}

}  // namespace moonbeam::cli
