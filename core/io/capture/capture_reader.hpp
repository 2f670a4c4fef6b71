#pragma once

#include <unordered_map>

#include "core/capture/capture.hpp"
#include "core/io/capture/line_parser.hpp"

namespace moonbeam {

/// What reading has met besides frames.
struct ReadingNotes {
    std::vector<FileError> warnings;
    std::optional<FileError> error;  ///< Nothing from its line on is read.
    std::uint32_t cut_line = 0;      ///< The last line, if it breaks off.
};

/// Turns the UTF-8 text of a capture into frames, as much at a time as there is.
class CaptureReader {
public:
    /// `source` names the file in errors.
    explicit CaptureReader(std::string source) : source_(std::move(source)) {}

    /// Room for `count` more bytes. `take` is told how many of them were filled.
    std::span<char> room(std::size_t count);
    /// The frames that the new bytes complete. At the end, a last line needs no line break. More may follow
    /// even then.
    CaptureBatch take(std::size_t count, bool at_end);
    CaptureBatch take(std::string_view text, bool at_end);

    void fail(std::string cause, std::uint32_t line = 0);

    const std::optional<CaptureHeader>& header() const { return header_; }
    const ReadingNotes& notes() const { return notes_; }

private:
    std::size_t take_header(std::string_view text, bool at_end);
    void take_lines(std::string_view text, CaptureBatch& batch);
    void take_block(ParsedBlock block, CaptureBatch& batch);
    std::optional<std::string> resolve(ParsedLine& parsed, const ParsedBlock& block, CaptureBatch& batch);
    std::optional<std::string> resolve_shapes(ParsedLine& parsed, const ParsedBlock& block,
                                              CaptureBatch& batch);
    bool renumber(ShapeNumber& shape, const ParsedBlock& block);
    void warn(FileError warning);

    std::string source_;
    std::vector<char> buffer_;
    std::size_t pending_ = 0;  ///< The bytes at the buffer's start that make no whole line yet.
    std::uint32_t lines_ = 0;
    std::optional<FileError> cut_;  ///< A line that broke off, which is an error once another follows.
    std::optional<CaptureHeader> header_;
    ReadingNotes notes_;

    std::unordered_map<std::string, ShapeNumber> numbers_;
    std::vector<std::optional<ShapeNumber>> numbers_of_block_;
    std::vector<std::size_t> last_listed_;  ///< For each shape, the count of frames when it was last listed.
    CaptureScene scene_;
    std::size_t frames_ = 0;
    std::optional<std::int64_t> last_frame_;
};

struct ParsedCapture {
    Capture capture;
    ReadingNotes notes;
};

/// A whole capture in any Unicode encoding. After an error, it holds the frames before the bad line.
ParsedCapture parse_capture(std::string_view bytes, std::string source = {});

}  // namespace moonbeam
