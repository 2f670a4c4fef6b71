#pragma once

#include "app/cli/commands.hpp"
#include "core/play/records/playlist.hpp"

// What `export` and `render` say about the pictures that go into their output.
namespace moonbeam::cli {

/// Names each picture from outside as an error, unless `--outside-pictures` is given. True if it named any.
bool refuses_outside_pictures(const Options& options, const Playlist& list);
void tell_of_embedded(const Options& options, const std::string& listed);

}  // namespace moonbeam::cli
