#pragma once

#include <filesystem>

#include "core/capture/auditor.hpp"
#include "core/capture/capture.hpp"

// Short ways to write captures in tests.
namespace moonbeam::test {

inline constexpr std::string_view capture_header =
    R"({"format": "moonbeam-capture", "version": 1, "y_up": true})"
    "\n";

/// A header, and a line for each of `frames`, which hold the keys besides "frame".
std::string capture_of(const std::vector<std::string>& frames);
/// A shape's JSON. `more` is further keys, each with a comma before it.
std::string box_json(std::string_view id, const Bounds& box, std::string_view more = {});
std::string ball_json(std::string_view id, Vec2 position, double radius, std::string_view more = {});

AuditReport audit_of(const Capture& capture);
/// "3 seam hero tile", with "; " between findings, and "3-5" for a run of frames. An error is given as it is.
std::string findings_in(const std::string& text);

/// Healthy play of balls and crates that all move on every frame, in 17 digits, with half as many contacts as
/// shapes.
void write_long_capture(const std::filesystem::path& file, std::size_t frames, std::size_t shapes);

}  // namespace moonbeam::test
