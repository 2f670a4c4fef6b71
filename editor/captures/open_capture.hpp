#pragma once

#include "core/capture/auditor.hpp"
#include "core/io/capture/capture_file.hpp"
#include "core/system/job.hpp"

namespace moonbeam::editor {

struct AuditResult {
    AuditReport report;
    std::vector<FindingGroup> groups;
};

/// A capture that is read and audited in the background, and kept up with its file as the game writes on.
class OpenCapture {
public:
    explicit OpenCapture(std::filesystem::path path);
    /// One that has no file.
    OpenCapture(std::string name, Capture capture);

    /// The same capture, opened a second time.
    std::unique_ptr<OpenCapture> another() const {
        return path_.empty() ? std::make_unique<OpenCapture>(name_, capture_)
                             : std::make_unique<OpenCapture>(path_);
    }

    /// True if there is anything new to show.
    bool update(double now, Grace grace);

    const std::string& name() const { return name_; }
    const std::filesystem::path& path() const { return path_; }
    const Capture& capture() const { return capture_; }
    const ReadingNotes& notes() const { return notes_; }
    /// Of the frames that have been audited so far.
    const AuditResult& audit() const { return *audit_; }
    /// Counts the times that the file was begun anew.
    std::uint64_t run() const { return run_; }
    /// Whether the game has added frames since the file was first read.
    bool has_grown() const { return has_grown_; }

    /// From 0 to 1, during the first reading.
    std::optional<double> reading() const {
        return is_first_read_ ? std::optional(share_read_) : std::nullopt;
    }
    bool is_audited() const;
    bool is_busy() const { return reading_.running() || auditing_.running(); }

private:
    struct Read {
        std::vector<std::shared_ptr<const CaptureBatch>> batches;
        CaptureHeader header;
        ReadingNotes notes;
        double share = 0;
    };
    using FileStamp = std::pair<std::uintmax_t, std::filesystem::file_time_type>;

    void begin_anew();
    void read_on();
    bool take_read(Grace grace);
    bool keep_auditing(Grace grace);
    FileStamp present_stamp() const;

    std::string name_;
    std::filesystem::path path_;
    Capture capture_;
    ReadingNotes notes_;
    std::uint64_t run_ = 0;

    // Each of these two belongs to its job while that runs.
    std::shared_ptr<CaptureFile> file_;
    std::shared_ptr<Auditor> auditor_;

    Job<Read> reading_;
    std::size_t batches_taken_ = 0;  ///< Of the present reading.
    double share_read_ = 0;
    bool is_first_read_ = false;
    bool has_grown_ = false;
    FileStamp stamp_;
    double next_look_ = 0;

    Job<std::shared_ptr<const AuditResult>> auditing_;
    std::size_t batches_audited_ = 0;
    std::shared_ptr<const AuditResult> audit_ = std::make_shared<AuditResult>();
};

}  // namespace moonbeam::editor
