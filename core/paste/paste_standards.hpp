#pragma once

#include "core/paste/paste.hpp"
#include "core/paste/paste_tree.hpp"

// The formats that have a specification, and so leave nothing to ask.
namespace moonbeam::pasted {

using Shapes = std::vector<PlacedGeometry>;

bool is_svg_path(std::string_view text);
/// A closed subpath is a polygon, and an open one a chain. Curves are refused.
void add_svg_path(std::string_view text, Shapes& shapes);

bool is_wkt_keyword(std::string_view word);
bool is_wkt(const Term& term);
void add_wkt(const Term& term, Shapes& shapes);

bool is_geojson(const Term& term);
void add_geojson(const Term& term, Shapes& shapes);

}  // namespace moonbeam::pasted
