#pragma once

#include "core/io/exchange/import_log.hpp"
#include "core/io/exchange/tiled_object.hpp"

namespace moonbeam {

/// What a layer, with the groups around it, gives to everything in it.
struct LayerTraits {
    Vec2 offset;
    bool hidden = false;
    const Kind* kind = nullptr;
};

/// "Mirror", "mirror" and a layer's "mirrors" all name the same. Null for any other word.
const Kind* kind_named(std::string_view name);

/// Gathers the objects of a map, and gives them their meaning.
class TiledLevel {
public:
    explicit TiledLevel(ImportLog& log) : log_(log) {}

    void add(TiledObject source, const LayerTraits& layer);
    /// A polygon of merged tiles.
    void add_wall(std::vector<Vec2> corners, const LayerTraits& layer, std::uint32_t line);

    Bounds bounds() const;
    /// Names the objects, follows their references and puts them into `level`, moved by `shift`.
    /// `references` are those among the level's own free properties.
    void finish(Level& level, std::span<const std::size_t> references, Vec2 shift);

private:
    struct Entry {
        Object object;
        std::uint32_t line = 0;
        std::vector<std::size_t> references;
        std::string id_model;  ///< What its id is made from, if it has no name of its own.
    };

    const Kind* kind_of(const TiledObject& source, const LayerTraits& layer);
    void add_entry(Entry entry);
    void name_objects();
    std::vector<Object*> follow(Data& properties, std::span<const std::size_t> references, std::uint32_t line,
                                const std::string& blame);
    void wire(Entry& from, Object& to);

    ImportLog& log_;
    std::vector<Entry> entries_;
    std::unordered_map<std::int64_t, std::size_t> entry_of_number_;
};

}  // namespace moonbeam
