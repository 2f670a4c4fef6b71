#pragma once

#include <tl/expected.hpp>

#include "core/capture/frame.hpp"
#include "core/system/file_error.hpp"

// The half of reading a capture that needs nothing from earlier lines, and so can run on every core.
namespace moonbeam {

/// The parser may look at this many bytes past the end of its text.
inline constexpr std::size_t line_parser_padding = 64;

/// The keys that a line gives for a shape, other than where it is.
struct TraitKeys {
    std::size_t move = 0;  ///< The shape's place among the frame's moves.
    std::optional<Polygon> points;
    std::optional<double> radius;
    std::optional<bool> chain;
    std::optional<bool> is_static;
    std::optional<bool> sensor;
    std::optional<bool> one_sided;
    std::optional<std::optional<Vec2>> facing;
    std::optional<std::string> body;
    std::optional<std::uint64_t> category;
    std::optional<std::uint64_t> mask;
    std::optional<std::int64_t> group;
    std::optional<double> skin;
};

struct ParsedLine {
    struct Given {
        bool position = false;
        bool angle = false;
    };

    std::uint32_t line = 0;
    /// Without edits. Its shapes have the numbers of the block, and its angles the file's unit.
    CaptureFrame frame;
    std::vector<Given> given;  ///< For each move.
    std::vector<TraitKeys> traits;
};

/// Lines count from 1 within the block.
struct ParsedBlock {
    std::vector<ShapeId> ids;
    std::vector<ParsedLine> frames;
    std::uint32_t line_ends = 0;
    std::vector<FileError> warnings;
    std::optional<FileError> error;  ///< The line at which parsing stopped.
    bool error_is_a_cut = false;     ///< That line breaks off, and only blanks follow it.
};

ParsedBlock parse_frame_lines(std::string_view text);
tl::expected<CaptureHeader, FileError> parse_header_line(std::string_view line,
                                                         std::vector<FileError>& warnings);

/// Whether a line ends inside an object that it has opened.
bool breaks_off(std::string_view line);

inline bool is_blank(std::string_view text) {
    // A file system may fill what a crash lost with zeros.
    return text.find_first_not_of(std::string_view(" \t\r\n\0", 5)) == std::string_view::npos;
}

}  // namespace moonbeam
