#include "io/source.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/descriptor.h"
#include "io/spool.h"

namespace benchsieve {
namespace {

class FileSource final : public Source {
 public:
  FileSource(std::string path, Descriptor file)
      : path_(std::move(path)), file_(std::move(file)), start_(lseek(file_.get(), 0, SEEK_CUR)) {}

  absl::StatusOr<size_t> Read(std::span<char> buffer) override {
    const ptrdiff_t count = ReadSome(file_.get(), buffer);
    if (count < 0) return ErrnoError(path_, "read");
    return static_cast<size_t>(count);
  }

  absl::Status Rewind() override {
    if (lseek(file_.get(), start_, SEEK_SET) < 0) return ErrnoError(path_, "rewind");
    return absl::OkStatus();
  }

 private:
  std::string path_;
  Descriptor file_;
  off_t start_;  // Standard input need not be at the start of its file.
};

class SpooledSource final : public Source {
 public:
  explicit SpooledSource(std::unique_ptr<Source> pipe) : pipe_(std::move(pipe)) {}

  absl::StatusOr<size_t> Read(std::span<char> buffer) override {
    size_t count = 0;
    if (replaying_) {
      ASSIGN_OR_RETURN(count, spool_.ReadAt(offset_, buffer));
      replaying_ = count > 0;
    }
    // A terminal would wait for more input after its end.
    if (count == 0 && !ended_) {
      ASSIGN_OR_RETURN(count, pipe_->Read(buffer));
      ended_ = count == 0;
      spool_.Append({buffer.data(), count});
    }
    offset_ += count;
    return count;
  }

  absl::Status Rewind() override {
    offset_ = 0;
    replaying_ = true;
    return absl::OkStatus();
  }

 private:
  std::unique_ptr<Source> pipe_;
  Spool spool_;
  size_t offset_ = 0;
  bool replaying_ = false;
  bool ended_ = false;
};

}  // namespace

absl::StatusOr<size_t> TextSource::Read(std::span<char> buffer) {
  const size_t count = text_.copy(buffer.data(), buffer.size(), offset_);
  offset_ += count;
  return count;
}

absl::Status TextSource::Rewind() {
  offset_ = 0;
  return absl::OkStatus();
}

absl::StatusOr<std::unique_ptr<Source>> OpenFile(const std::string& path) {
  Descriptor file(path == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                              : open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat info = {};
  if (!file.is_open() || fstat(file.get(), &info) != 0) return ErrnoError(path, "open");
  if (S_ISDIR(info.st_mode)) {
    return Error("%s: is a directory; name its files, or quote a pattern such as '%s/*.txt'", path,
                 path);
  }
  std::unique_ptr<Source> source = std::make_unique<FileSource>(path, std::move(file));
  if (!S_ISREG(info.st_mode)) source = std::make_unique<SpooledSource>(std::move(source));
  return source;
}

absl::StatusOr<std::string> PeekHead(Source& source, size_t size) {
  std::string head(size, '\0');
  size_t filled = 0;
  for (size_t count = 1; count > 0 && filled < size; filled += count) {
    ASSIGN_OR_RETURN(count, source.Read(std::span(head).subspan(filled)));
  }
  head.resize(filled);
  RETURN_IF_ERROR(source.Rewind());
  return head;
}

absl::StatusOr<std::string> ReadAll(Source& source) {
  std::string text;
  char buffer[size_t{1} << 16];
  while (true) {
    ASSIGN_OR_RETURN(const size_t count, source.Read(buffer));
    if (count == 0) return text;
    text.append(buffer, count);
  }
}

absl::StatusOr<std::string> ReadFile(const std::string& path) {
  ASSIGN_OR_RETURN(const std::unique_ptr<Source> source, OpenFile(path));
  return ReadAll(*source);
}

}  // namespace benchsieve
