// The flags --format, --save and --all, for every command whose report can also go to files.
#pragma once

#include <algorithm>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cmd/flags.h"
#include "input/arguments.h"
#include "io/save.h"
#include "render/common/style.h"
#include "text/diagnostic.h"
#include "text/status.h"

namespace benchsieve {

// Fails if a report could not be saved later. `coming_folder`, if any, will have been made by then.
absl::Status CheckSavedPath(const std::string& path, const std::string& coming_folder);

// `Format` is a row of a command's table of formats, with a `name` and a function `write`.
template <typename Format>
class ReportFlags {
 public:
  // The first of `formats` is the default, and is text.
  explicit ReportFlags(std::span<const Format> formats) : formats_(formats) {}

  void Declare(Flags& flags, const std::string& help_of_all) {
    flags.Section("Output");
    flags.Choice("format", "the output format (default text)", formats_, printed_);
    flags.Repeated("save", "FORMAT=PATH", "also write the report to a file; may be repeated",
                   [this](const std::string& text) { return AddFile(text); });
    flags.Switch("all", help_of_all, list_all_);
  }

  bool PrintsText() const { return printed_ == formats_.data(); }
  bool IsTextOnly() const { return PrintsText() && files_.empty(); }

  // True if a format that is printed or saved has this property.
  bool AnyFormat(bool Format::*property) const {
    return printed_->*property ||
           std::ranges::any_of(files_, [&](const File& file) { return file.format->*property; });
  }

  absl::Status CheckSavedPaths(const std::string& coming_folder) const {
    for (const File& file : files_) RETURN_IF_ERROR(CheckSavedPath(file.path, coming_folder));
    return absl::OkStatus();
  }

  // Results may be all that is left of a long run, so no report takes their place.
  absl::Status RefuseToSaveOver(std::span<const InputPool> pools) const {
    for (const File& file : files_) {
      const auto is_file = [&](const Input& input) {
        std::error_code no_such_file;
        return std::filesystem::equivalent(file.path, input.path, no_such_file);
      };
      for (const InputPool& pool : pools) {
        if (std::ranges::any_of(pool.inputs, is_file))
          return Error("--save: %s is an input; choose another path", file.path);
      }
    }
    return absl::OkStatus();
  }

  template <typename Report>
  void Print(const Report& report, Canvas& canvas) const {
    printed_->write(report, list_all_, canvas);
  }

  template <typename Report>
  absl::Status Save(const Report& report, const Canvas& canvas) const {
    for (const File& file : files_)
      RETURN_IF_ERROR(SaveFile(file.path, RenderPlain(*file.format, report, canvas)));
    return absl::OkStatus();
  }

  // The report as `canvas` would show it, but for a file, and so without colour.
  template <typename Report>
  std::string RenderPlain(const Format& format, const Report& report, const Canvas& canvas) const {
    TextOutput text;
    Canvas plain = {text, canvas.notes, {.ascii = canvas.style.ascii}};
    format.write(report, list_all_, plain);
    return text.text();
  }

 private:
  struct File {
    const Format* format;
    std::string path;
  };

  absl::Status AddFile(std::string_view text) {
    const size_t equals = text.find('=');
    const Format* format = FindByName(formats_, text.substr(0, equals));
    if (format == nullptr || equals >= text.size() - 1) {
      return Error("%s is not FORMAT=PATH, where FORMAT is %s", Quoted(text),
                   ListAlternatives(NamesOf(formats_)));
    }
    if (text.substr(equals + 1) == "-") return Error("for standard output, use --format");
    files_.push_back({format, std::string(text.substr(equals + 1))});
    return absl::OkStatus();
  }

  std::span<const Format> formats_;
  const Format* printed_ = formats_.data();
  std::vector<File> files_;
  bool list_all_ = false;
};

}  // namespace benchsieve
