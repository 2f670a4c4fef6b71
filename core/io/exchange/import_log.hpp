#pragma once

#include <map>

#include "core/io/text.hpp"
#include "core/level/level.hpp"
#include "core/system/file_error.hpp"

namespace moonbeam {

// A small file can unpack or repeat into a very large level, so these bound what an import makes.
inline constexpr std::size_t max_imported_points = 2'000'000;
inline constexpr std::size_t max_inherited_bytes = std::size_t{64} << 20U;

/// What an import has skipped or approximated, and whether it has to stop.
class ImportLog {
public:
    /// A repeated note is counted, and keeps its first line.
    void note(std::uint32_t line, std::string cause, std::string object = {});
    std::vector<FileError> notes() const;

    /// Notes it too.
    void skip_tile_layer(std::uint32_t line, const std::string& name);
    const std::vector<std::string>& skipped_tile_layers() const { return skipped_tile_layers_; }

    /// Only the first refusal is kept.
    void refuse(std::uint32_t line, std::string cause);
    const std::optional<FileError>& refusal() const { return refusal_; }

    // Each of these refuses the file once its limit is passed.
    void count_object(const Object& object, std::uint32_t line);
    void count_points(std::size_t points, std::uint32_t line);
    void count_inherited_bytes(std::size_t bytes, std::uint32_t line);

    /// Adds `object` if a level file can hold it, and otherwise notes why not.
    void add_if_valid(Level& level, const Object& object, std::uint32_t line);

private:
    struct Entry {
        FileError note;
        std::size_t count = 1;
    };

    std::vector<Entry> entries_;
    std::map<std::pair<std::string, std::string>, std::size_t> entry_of_;
    std::vector<std::string> skipped_tile_layers_;
    std::size_t unlisted_ = 0;
    std::optional<FileError> refusal_;
    std::size_t objects_ = 0;
    std::size_t points_ = 0;
    std::size_t inherited_bytes_ = 0;
};

/// Says how a plane without bounds was fitted into a level.
std::string moved_note(Vec2 shift, Vec2 level_size);

}  // namespace moonbeam
