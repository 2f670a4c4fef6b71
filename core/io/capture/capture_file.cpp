#include "core/io/capture/capture_file.hpp"

#include <fmt/core.h>

#include "core/capture/frame.hpp"
#include "core/io/text.hpp"

namespace moonbeam {
namespace {

constexpr std::size_t bytes_at_a_time = std::size_t{8} << 20U;
/// Enough of the end of what was read to hold some numbers, by which another run is told apart.
constexpr std::size_t bytes_remembered = 1024;

}  // namespace

CaptureBatch CaptureFile::read_on() {
    if (reader_.notes().error) return {};
    // Opened anew after each end, because a recorder may put a longer file in the old one's place.
    if (!stream_ || at_end_) {
        tl::expected<FileStream, FileError> opened = FileStream::open(path_);
        if (!opened) {
            reader_.fail(opened.error().cause);
            return {};
        }
        stream_ = std::move(*opened);
        if (offset_ > 0) stream_->seek(offset_);
    }
    const std::optional<std::uint64_t> size = stream_->size();
    size_ = size.value_or(0);
    if (std::max(offset_, size.value_or(0)) > max_capture_bytes) {
        reader_.fail(fmt::format("the capture is larger than the limit of {} GiB", max_capture_bytes >> 30U));
        return {};
    }
    const std::uint64_t left = size ? *size - std::min(*size, offset_) : bytes_at_a_time;
    const std::span<char> room =
        reader_.room(static_cast<std::size_t>(std::min<std::uint64_t>(bytes_at_a_time, left + 1)));
    const tl::expected<std::size_t, FileError> count = stream_->read(room);
    if (!count) {
        reader_.fail(count.error().cause);
        return {};
    }
    const std::string_view bytes(room.data(), *count);
    at_end_ = *count < room.size();
    if (offset_ == 0 && is_wide_text(bytes)) return take_wide_text(std::string(bytes));
    offset_ += *count;
    last_bytes_ += bytes.substr(bytes.size() - std::min(bytes.size(), bytes_remembered));
    last_bytes_.erase(0, last_bytes_.size() - std::min(last_bytes_.size(), bytes_remembered));
    return reader_.take(*count, at_end_);
}

// PowerShell saves a game's output like this. It is decoded in one piece.
CaptureBatch CaptureFile::take_wide_text(std::string bytes) {
    wide_ = true;
    while (!at_end_ && bytes.size() <= max_file_bytes) {
        const std::size_t had = bytes.size();
        bytes.resize(had + bytes_at_a_time);
        bytes.resize(had + stream_->read(std::span(bytes).subspan(had)).value_or(0));
        at_end_ = bytes.size() < had + bytes_at_a_time;
    }
    offset_ = bytes.size();
    if (bytes.size() > max_file_bytes) {
        reader_.fail(fmt::format("a capture of more than {} MiB has to be UTF-8", max_file_bytes >> 20U));
        return {};
    }
    const tl::expected<std::string, FileError> text = decode_text(std::move(bytes));
    if (!text) reader_.fail(text.error().cause, text.error().line);
    return reader_.take(text.value_or(""), true);
}

double CaptureFile::share_read() const {
    return size_ > offset_ ? static_cast<double>(offset_) / static_cast<double>(size_) : 1;
}

bool CaptureFile::was_rewritten() const {
    tl::expected<FileStream, FileError> file = FileStream::open(path_);
    if (!file) return false;
    // A file with a bad line may have been mended anywhere, unless the game is only writing on.
    if (wide_ || (reader_.notes().error && (offset_ == 0 || file->size() <= size_))) return true;
    std::string now(last_bytes_.size(), '\0');
    file->seek(offset_ - last_bytes_.size());
    return file->read(now).value_or(0) != now.size() || now != last_bytes_;
}

}  // namespace moonbeam
