#pragma once

#include "core/draw/sketch.hpp"
#include "core/level/object.hpp"

namespace moonbeam {

/// Keeps the cost of drawing many objects in step with the size of the picture. It leaves out what is off
/// screen, and turns what is tiny into at most one speck for each few pixels.
class DetailFilter {
public:
    DetailFilter(Sketch& sketch, std::size_t objects);

    /// True if that has dealt with the object; otherwise the caller draws it in full.
    bool take(const Object& object, Rgba color);
    /// Draws the specks.
    void finish();

private:
    Sketch& sketch_;
    bool crowded_;
    Bounds visible_;
    double speck_;
    std::size_t columns_ = 0;
    std::size_t rows_ = 0;
    std::vector<Rgba> specks_;
    std::size_t in_full_ = 0;
    std::size_t as_lines_ = 0;
    Outline outline_;
};

/// No less than the object reaches from its position, and quick.
double rough_reach(const Object& object);

}  // namespace moonbeam
