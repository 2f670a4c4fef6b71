#pragma once

#include "core/level/level.hpp"

namespace moonbeam {

/// A level's layers from the back to the front. The base layer, which has no name, is always among them,
/// and so is any that an object names but the level does not list.
class Layers {
public:
    explicit Layers(const Level& level);

    const std::vector<Layer>& all() const { return layers_; }
    /// The place in `all`. The base layer's, for a name that no layer has.
    std::size_t rank_of(const std::string& name) const;
    const Layer& of(const Object& object) const { return layers_[rank_of(object.layer)]; }

    // By its own flag or its layer's.
    bool is_hidden(const Object& object) const { return object.hidden || of(object).hidden; }
    bool is_locked(const Object& object) const { return object.locked || of(object).locked; }
    bool can_be_picked(const Object& object) const { return !is_hidden(object) && !is_locked(object); }

private:
    void add(const Layer& layer);

    std::vector<Layer> layers_;
    std::unordered_map<std::string, std::size_t> ranks_;
    std::size_t base_ = 0;
};

/// Where an object comes in the picture: by layer, and within a layer scenery first. Equal ones go by their
/// order in the file.
inline std::size_t depth_of(const Object& object, const Layers& layers) {
    if (object.scenery && object.look.shown == Shown::front)
        return 2 * layers.all().size() + layers.rank_of(object.layer);
    return 2 * layers.rank_of(object.layer) + (object.scenery ? 0 : 1);
}

}  // namespace moonbeam
