#include "editor/captures/open_capture.hpp"

#include <deque>

namespace moonbeam::editor {

OpenCapture::OpenCapture(std::filesystem::path path)
    : name_(path.filename().string()), path_(std::move(path)) {
    begin_anew();
}

OpenCapture::OpenCapture(std::string name, Capture capture)
    : name_(std::move(name)), capture_(std::move(capture)) {}

void OpenCapture::begin_anew() {
    auditing_.forget();
    auditor_.reset();
    batches_audited_ = 0;
    audit_ = std::make_shared<AuditResult>();
    capture_ = {};
    notes_ = {};
    file_ = std::make_shared<CaptureFile>(path_);
    is_first_read_ = true;
    share_read_ = 0;
    ++run_;
    read_on();
}

OpenCapture::FileStamp OpenCapture::present_stamp() const {
    std::error_code error;
    return {std::filesystem::file_size(path_, error), std::filesystem::last_write_time(path_, error)};
}

void OpenCapture::read_on() {
    stamp_ = present_stamp();
    batches_taken_ = 0;
    reading_.start_in_steps([file = file_, batches = Read{}.batches](Job<Read>::Link& link) mutable {
        CaptureBatch batch = file->read_on();
        if (!batch.frames.empty()) batches.push_back(std::make_shared<CaptureBatch>(std::move(batch)));
        link.publish({batches, file->reader().header().value_or(CaptureHeader{}), file->reader().notes(),
                      file->share_read()});
        return !file->at_end();
    });
}

bool OpenCapture::take_read(Grace grace) {
    if (!reading_.poll(grace)) return false;
    if (const std::optional<Read>& read = reading_.result()) {
        has_grown_ = has_grown_ || (!is_first_read_ && !read->batches.empty());
        for (; batches_taken_ < read->batches.size(); ++batches_taken_)
            capture_.append(read->batches[batches_taken_]);
        capture_.header = read->header;
        notes_ = read->notes;
        share_read_ = read->share;
    }
    if (reading_.failure())
        notes_.error = FileError{"reading failed: " + *reading_.failure(), 0, {}, path_.string()};
    is_first_read_ = is_first_read_ && reading_.running();
    return true;
}

bool OpenCapture::keep_auditing(Grace grace) {
    const std::span<const std::shared_ptr<const CaptureBatch>> batches = capture_.batches();
    // The first reading gets every core, so that scrubbing can start.
    const bool starts =
        !auditing_.running() && !auditing_.failure() && !is_first_read_ && batches_audited_ < batches.size();
    if (starts) {
        if (!auditor_) auditor_ = std::make_shared<Auditor>(capture_.header);
        const auto fresh = batches.subspan(std::exchange(batches_audited_, batches.size()));
        auditing_.start_in_steps([auditor = auditor_, left = std::deque(fresh.begin(), fresh.end()),
                                  frame = std::size_t{0}](auto& link) mutable {
            auditor->take(left.front()->frames[frame]);
            if (++frame < left.front()->frames.size()) return true;
            link.publish(std::make_shared<AuditResult>(
                AuditResult{auditor->report(), grouped(auditor->report().findings)}));
            left.pop_front();
            frame = 0;
            return !left.empty();
        });
    }
    if (!auditing_.poll(starts ? grace : Grace{})) return false;
    if (auditing_.result()) audit_ = *auditing_.result();
    if (auditing_.failure())
        notes_.error = FileError{"the audit failed: " + *auditing_.failure(), 0, {}, path_.string()};
    return true;
}

bool OpenCapture::update(double now, Grace grace) {
    constexpr double seconds_between_looks = 0.1;
    bool changed = false;
    if (file_ && !reading_.running() && now >= next_look_) {
        next_look_ = now + seconds_between_looks;
        std::error_code error;
        // A file that has been deleted stays as it was last read.
        if (present_stamp() != stamp_ && std::filesystem::exists(path_, error)) {
            changed = file_->was_rewritten();
            if (changed) {
                begin_anew();
            } else {
                read_on();
            }
        }
    }
    changed = take_read(capture_.size() == 0 ? grace : Grace{}) || changed;
    return keep_auditing(grace) || changed;
}

bool OpenCapture::is_audited() const {
    return !is_first_read_ && (audit_->report.frames == capture_.size() || audit_->report.too_crowded_at);
}

}  // namespace moonbeam::editor
