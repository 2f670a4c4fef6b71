#pragma once

#include <optional>
#include <string>

#include "core/check/problem.hpp"
#include "core/play/records/playlist.hpp"

// Which of a designer's pictures leave the computer.
namespace moonbeam {

/// What a message calls a level: its file, or its title if it has none.
std::string source_of(const Listing& listing);

struct OutsidePicture {
    std::string file;    ///< Once links have been followed.
    std::string object;  ///< Empty for the backdrop.
    std::string level;

    /// For `check` and the editor's list of problems.
    Problem warning() const;
};

/// Each file that is named as a picture, other than a sketch's, and lies outside the folders of its level and
/// of its pack. Someone else's level could name any file of yours, so these need your word.
std::vector<OutsidePicture> outside_pictures(const Playlist& list);
/// Those of one level. `pack` is the file of its pack, if it has one.
std::vector<OutsidePicture> outside_pictures(const Level& level, const Listing& listing,
                                             const std::filesystem::path& pack = {});

/// "art/sky.png (1600 by 900 pixels)". A file outside the folder of `document` has its whole path.
std::string listed_picture(const std::string& path, const Picture& picture,
                           const std::filesystem::path& document);

/// The pictures that players see in a pack, each file once.
struct PagePictures {
    struct Held {
        std::string listed;  ///< For the designer.
        std::string bytes;   ///< Its pixels alone.
    };

    std::vector<Held> held;
    std::map<std::string, std::size_t> number_of_path;  ///< In `held`.
    std::vector<FileError> warnings;                    ///< For those that cannot be shown.
};

/// Fails if there is no room for all of them.
tl::expected<PagePictures, FileError> page_pictures(const Playlist& list);

/// Why no page can hold all of the pictures, if that is so. It reads none of them.
std::optional<std::string> too_heavy_for_a_page(const Playlist& list);

/// The bytes of a PNG or a JPEG file, as an address that a page can hold.
std::string data_url_of(std::string_view picture);

}  // namespace moonbeam
