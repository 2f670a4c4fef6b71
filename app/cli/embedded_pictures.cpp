#include "app/cli/embedded_pictures.hpp"

#include "app/cli/command_level.hpp"
#include "app/cli/console.hpp"
#include "core/publish/published_pictures.hpp"

namespace moonbeam::cli {

bool refuses_outside_pictures(const Options& options, const Playlist& list) {
    if (options.outside_pictures) return false;
    const std::vector<OutsidePicture> outside = outside_pictures(list);
    if (outside.empty()) return false;
    for (const OutsidePicture& picture : outside) {
        const std::string cause = "the picture \"" + picture.file + "\" is outside the level's folder";
        report_error(FileError{cause, 0, picture.object, picture.level}.message());
    }
    report_error(options.output.string() +
                 ": not written. If everyone who gets it may have these pictures, add --outside-pictures");
    return true;
}

void tell_of_embedded(const Options& options, const std::string& listed) {
    tell(options, "embedded " + listed);
}

}  // namespace moonbeam::cli
