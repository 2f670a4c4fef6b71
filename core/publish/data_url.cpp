#include "core/publish/data_url.hpp"

#include "core/io/exchange/packed_bytes.hpp"
#include "core/io/file_type.hpp"

namespace moonbeam {

std::string data_url_of(std::string_view picture) {
    return (type_of_bytes(picture) == FileType::png ? "data:image/png;base64," : "data:image/jpeg;base64,") +
           to_base64(picture);
}

}  // namespace moonbeam
