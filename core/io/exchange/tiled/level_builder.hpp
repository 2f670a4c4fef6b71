#pragma once

#include "core/io/exchange/import_log.hpp"
#include "core/io/exchange/tiled/object.hpp"

namespace moonbeam {

/// What a layer, with the groups around it, gives to everything in it.
struct LayerTraits {
    Vec2 offset;
    Layer own;  ///< Its name, and its flags together with theirs.
    const Kind* kind = nullptr;
};

/// The ways in which an image layer's picture goes on without end.
struct PictureRepeats {
    bool across = false;
    bool down = false;
};

/// "Mirror", "mirror" and a layer's "mirrors" all name the same. Null for any other word.
const Kind* kind_named(std::string_view name);

/// Gathers the objects of a map, and gives them their meaning.
class TiledLevelBuilder {
public:
    explicit TiledLevelBuilder(ImportLog& log) : log_(log) {}

    /// What is added from now on belongs to this layer. Without a name, it is the base layer.
    void begin_layer(const Layer& layer) { layers_.push_back(layer); }
    /// An image layer's picture, as scenery.
    void add_picture(std::string path, const Bounds& area, PictureRepeats repeats, std::uint32_t line);
    void add(TiledObject source, const LayerTraits& layer);
    /// A polygon of merged tiles.
    void add_wall(std::vector<Vec2> corners, const LayerTraits& layer, std::uint32_t line);

    Bounds bounds() const;
    /// Names the objects, follows their references and puts them into `level`, moved by `shift`.
    /// `references` are those among the level's own free properties.
    void finish(Level& level, std::span<const std::size_t> references, Vec2 shift);
    /// Call this before `finish`. Unless it `keeps_all`, only layers with objects count, and a single one is
    /// no layer at all.
    void give_layers(Level& level, bool keeps_all);

private:
    struct Entry {
        Object object;
        std::uint32_t line = 0;
        std::vector<std::size_t> references;
        std::string id_model;  ///< What its id is made from, if it has no name of its own.
        std::size_t layer = 0;
        PictureRepeats repeats;
    };
    struct HoleEntry {
        Object polygon;
        std::int64_t owner = 0;  ///< By Tiled's number.
        std::uint32_t line = 0;
    };

    const Kind* kind_of(const TiledObject& source, const LayerTraits& layer);
    void add_entry(Entry entry);
    void add_hole(const TiledObject& source, const TiledProperty& owner);
    void cut_holes();
    void name_objects();
    std::vector<Object*> follow(Data& properties, std::span<const std::size_t> references, std::uint32_t line,
                                const std::string& blame);
    void wire(Entry& from, Object& to);

    ImportLog& log_;
    std::vector<Entry> entries_;
    std::vector<HoleEntry> holes_;
    std::vector<Layer> layers_;
    std::unordered_map<std::int64_t, std::size_t> entry_of_number_;
};

}  // namespace moonbeam
