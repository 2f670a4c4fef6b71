#pragma once

#include <map>

#include "core/design/repair/mends.hpp"

namespace moonbeam {

/// Cheats, mends, and the choice of a cheap set of mends that stops all of the cheats.
class Cover {
public:
    /// Mends that take room keep `gap` from each other.
    explicit Cover(double gap) : gap_(gap) {}

    void add(Cheat cheat);
    /// `price` stands for its cost in the choice.
    void add(Mend mend, double price);
    void ban(std::size_t mend);

    const std::vector<Cheat>& cheats() const { return cheats_; }
    const Mend& mend(std::size_t index) const { return offers_[index].mend; }
    /// The cheats that no mend stops.
    std::vector<std::size_t> unstopped() const;
    /// Mends that go together and stop every cheat that any mend stops. Nothing if none were found.
    std::optional<std::vector<std::size_t>> choose(Dice& dice);

private:
    using Bits = std::vector<std::uint64_t>;
    using Choice = std::vector<std::size_t>;

    struct Offer {
        Mend mend;
        double price = 0;
        Bits stopped;
        bool is_banned = false;
    };

    void judge(Offer& offer, std::size_t cheat) const;
    Bits stopped_by_any() const;
    bool goes_with(std::size_t mend, const Choice& others);
    /// Adds mends until nothing of `open` is left.
    bool complete(Choice& choice, Bits open, Dice& dice);

    double gap_;
    std::vector<Cheat> cheats_;
    std::vector<Offer> offers_;
    std::map<std::pair<std::size_t, std::size_t>, bool> clashes_;
};

}  // namespace moonbeam
