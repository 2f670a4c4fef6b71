#pragma once

#include <string>

namespace moonbeam {

/// The bytes of a PNG or a JPEG file, as an address that a page can hold.
std::string data_url_of(std::string_view picture);

}  // namespace moonbeam
