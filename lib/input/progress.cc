#include "input/progress.h"

#include <sys/stat.h>
#include <unistd.h>

namespace benchsieve {
namespace {

std::optional<size_t> StoredSize(const std::string& path) {
  struct stat info = {};
  const bool found = (path == "-" ? fstat(STDIN_FILENO, &info) : stat(path.c_str(), &info)) == 0;
  if (found && S_ISDIR(info.st_mode)) return 0;
  return found && S_ISREG(info.st_mode) ? std::optional<size_t>(info.st_size) : std::nullopt;
}

}  // namespace

class ReadProgress::Watched final : public Source {
 public:
  Watched(std::unique_ptr<Source> file, const ReadProgress& progress)
      : file_(std::move(file)), progress_(progress) {}

  absl::StatusOr<size_t> Read(std::span<char> buffer) override {
    progress_.Advance(offset_);
    ASSIGN_OR_RETURN(const size_t count, file_->Read(buffer));
    offset_ += count;
    return count;
  }

  absl::Status Rewind() override {
    offset_ = 0;
    return file_->Rewind();
  }

 private:
  std::unique_ptr<Source> file_;
  const ReadProgress& progress_;
  size_t offset_ = 0;
};

ReadProgress::ReadProgress(std::span<const InputPool> pools, ReadObserver* observer)
    : observer_(observer) {
  if (observer == nullptr) return;
  for (const InputPool& pool : pools) {
    for (const Input& input : pool.inputs) {
      const std::optional<size_t> size = StoredSize(input.path);
      total_ = total_ && size ? std::optional(*total_ + *size) : std::nullopt;
    }
  }
}

std::unique_ptr<Source> ReadProgress::Watch(std::unique_ptr<Source> file) {
  if (observer_ == nullptr) return file;
  return std::make_unique<Watched>(std::move(file), *this);
}

void ReadProgress::Advance(size_t bytes) const {
  if (observer_ != nullptr) observer_->Advance(of_ended_inputs_ + bytes, total_);
}

void ReadProgress::EndInput(const Input& input) {
  if (observer_ == nullptr) return;
  of_ended_inputs_ += StoredSize(input.path).value_or(0);
  observer_->Pause();
}

}  // namespace benchsieve
