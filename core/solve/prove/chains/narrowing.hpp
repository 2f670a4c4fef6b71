#pragma once

#include "core/solve/prove/chains/chain.hpp"

namespace moonbeam::chains {

/// Takes out of chains what no real light can be. One thread at a time may use it.
///
/// A leg is known by its heading, and by its moment about the position of what it comes to. A reflection only
/// changes the sign of that moment, and is linear in the heading and the mirror's angle. The rest is nearly
/// linear, with errors that shrink as the square of the headings' range and do not grow from leg to leg.
class Narrowing {
public:
    explicit Narrowing(const Survey& survey) : survey_(survey), posing_(survey.puzzle) {}

    /// False if nothing is left.
    bool narrow(Chain& chain);
    /// Of the chain that was narrowed last.
    LinearSystem& system() { return system_; }
    const Posing& posing() const { return posing_; }
    std::size_t take_work();

private:
    double blur_of(const Chain& chain, std::size_t number) const;
    bool shade(Chain& chain, std::size_t number);
    Linear angle_of(const Chain& chain, const Station& station) const;
    /// `cross(direction, position - middle)`, where the middle is that of the station's places.
    Linear shift_across(const Chain& chain, const Station& station, const LooseDirection& direction) const;
    /// Gives the link's moment about its source.
    Linear tie_to_source(const Chain& chain, std::size_t number);
    void tie_up(const Chain& chain, std::size_t number);
    bool tighten(Chain& chain);

    const Survey& survey_;
    Posing posing_;
    Shading shading_;
    LinearSystem system_;
};

}  // namespace moonbeam::chains
