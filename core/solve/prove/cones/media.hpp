#pragma once

#include "core/solve/prove/cones/loose.hpp"

namespace moonbeam {

/// The glass that a beam is in, with a bit for each piece.
using Media = std::uint64_t;

/// What cones need to know of a level's glass. They count on the tracer never mistaking which glass a beam is
/// in. That holds for plain pieces, as long as no light is on their outline and nothing that lets light
/// through lies along it. The light is lost in every other case.
class GlassPieces {
public:
    explicit GlassPieces(const Level& level);

    /// Finds the pieces among `edges`, which must have all of each one's edges together.
    void look_at(std::span<const LooseEdge> edges);

    /// 0 unless the piece is plain: its edges meet only at their ends, and always at an angle.
    Media bit_of(ObjectIndex glass);
    /// What counts in these media. Nothing if rounding decides which piece is the smallest.
    std::optional<Glass> medium_in(Media media) const;
    /// Whether a beam in all of `media` may get to `edge` without leaving one.
    bool may_hold(Media media, const LooseEdge& edge) const;

    struct Surroundings {
        Media media = 0;
        const LooseObject* in_doubt = nullptr;  ///< A piece that keeps the media from being known.
    };
    /// Of a light that is up to `play` from `point`.
    Surroundings round_light(Vec2 point, double play);

private:
    struct Piece {
        ObjectIndex object = 0;
        double area = 0;
        std::optional<bool> is_plain;
        std::span<const LooseEdge> edges;
    };

    Piece& piece_of(ObjectIndex glass);

    const Level& level_;
    std::vector<Piece> pieces_;  ///< In file order, which is that of their bits.
};

/// Whether `other` lets light through and may lie along `edge`, so that the tracer takes the two as one.
bool may_lie_along(const LooseEdge& edge, const LooseEdge& other);

}  // namespace moonbeam
