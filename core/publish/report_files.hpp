#pragma once

#include <filesystem>
#include <functional>

#include "core/draw/display_list.hpp"
#include "core/report/report.hpp"

// A report as files to share.
namespace moonbeam {

/// Gives the bytes of a PNG file, or none if it cannot.
using PngPainter = std::function<std::string(const DisplayList& list, Vec2 size)>;

/// One row for each play. No cell is read as a formula by a spreadsheet.
std::string report_csv(const Report& report);
/// One file with no script in it.
std::string report_page(const Report& report, const PngPainter& paint);

/// The ending, .csv or .html, picks the format.
bool is_report_file(const std::filesystem::path& path);
tl::expected<void, FileError> write_report(const Report& report, const std::filesystem::path& path,
                                           const PngPainter& paint);

}  // namespace moonbeam
