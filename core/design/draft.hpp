#pragma once

#include "core/level/layers.hpp"

namespace moonbeam {

/// One thing that a repair does to one object.
struct Alteration {
    enum class Sort : std::uint8_t {
        lay_ground,
        raise_ground,
        add_footing,
        extend_wall,
        add_peak,
        add_rock,
        add_cell,
        add_zone,
        limit_range,
        restart,  ///< In another pose.
        shorten,
        move_house,
        put_on_grid,
        put_on_rail,
        put_on_pivot,
        give_steps,  ///< Or stops on a rail.
        resize,
        remove_wall,
    };

    Sort sort = Sort::add_rock;
    std::string object;
    std::string text;  ///< "Shorten mirror1 to 50".
    Outline place;     ///< Where to point at.
    double cost = 1;   ///< How much a designer would mind it; a small rock is 1.
};

/// A level on its way to being repaired.
struct Draft {
    Level level;
    std::vector<Alteration> alterations;

    double cost() const {
        double sum = 0;
        for (const Alteration& alteration : alterations) sum += alteration.cost;
        return sum;
    }
};

/// A part of a prefab's copy is left alone too, so that it goes on following its prefab.
inline bool may_be_altered(const Object& object, const Layers& layers) {
    return !layers.is_locked(object) && !object.copy && !object.scenery;
}

}  // namespace moonbeam
