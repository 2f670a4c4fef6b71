#pragma once

#include "core/io/exchange/import_log.hpp"
#include "core/io/exchange/tiled/tiled_object.hpp"

// Tiled's custom properties become Moonbeam's keys where the name and the value fit, and free properties
// otherwise.
namespace moonbeam {

/// What is left for the caller to do.
struct AppliedProperties {
    Data::Map exact;                      ///< The pose and the shape that an export remembered.
    std::vector<std::size_t> references;  ///< The free properties that name objects by Tiled's numbers.
};

AppliedProperties apply_properties(const TiledProperties& properties, Object& object, std::uint32_t line,
                                   ImportLog& log);
AppliedProperties apply_properties(const TiledProperties& properties, Level& level, std::uint32_t line,
                                   ImportLog& log);

/// A layer has no free properties. False if that made it skip any.
bool apply_properties(const TiledProperties& properties, Layer& layer);

}  // namespace moonbeam
