#include "core/publish/data_url.hpp"

#include <modp_b64.h>

#include "core/io/file_type.hpp"

namespace moonbeam {

std::string data_url_of(std::string_view picture) {
    std::string encoded(modp_b64_encode_len(picture.size()), '\0');
    encoded.resize(modp_b64_encode(encoded.data(), picture.data(), picture.size()));
    return (type_of_bytes(picture) == FileType::png ? "data:image/png;base64," : "data:image/jpeg;base64,") +
           encoded;
}

}  // namespace moonbeam
