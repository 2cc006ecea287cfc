// Declares a command's flags, parses them, and prints the command's help page. CLI11 does the
// parsing, and stays hidden because it is slow to compile.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "text/diagnostic.h"
#include "text/status.h"

namespace benchsieve {

// Flags take one dash or two, and stand anywhere before `--`. A value follows after `=` or as the
// next argument, and may be empty or start with a dash. Targets must outlive the parse.
class Flags {
 public:
  // Takes a flag's value. The flag's name is put in front of an error's message.
  using Setter = std::function<absl::Status(const std::string& value)>;

  struct Page {
    std::string usage;        // What follows the command's name, such as `[FLAGS] INPUT...`.
    std::string description;  // Above the flags.
    std::string examples;     // Below the flags.
    size_t least_arguments = 0;
    std::vector<std::string_view> actions;  // If there are any, the first argument is one of them.
    bool takes_shell_commands = false;      // A flag after an argument may be meant for that.
  };

  // A flag as help pages and completions show it.
  struct Entry {
    std::string name;
    std::string placeholder;  // Empty for a switch.
    std::string help;
    std::string section;
    bool repeats = false;
    std::vector<std::string> suggestions;

    // `-n`, `--name`.
    std::string Spelling() const;
  };

  struct Parsed {
    std::vector<std::string> arguments;
    bool wants_help = false;
    std::vector<std::string> warnings;
  };

  explicit Flags(std::string_view command) : command_(command) {}

  void Describe(Page page) { page_ = std::move(page); }

  // Turns off the warning about a repeated flag, for scripts that count on the last one winning, as
  // it does in Go.
  void OverrideQuietly() { warns_of_repeats_ = false; }

  // Later flags are listed under this heading. An empty one hides them.
  void Section(std::string heading) { section_ = std::move(heading); }

  // If one of these four is repeated, the last value counts, with a warning if another is lost. A
  // switch also takes `=true` and `=false`.
  void Switch(std::string name, std::string help, bool& target);
  // A switch that calls `act` if it is on.
  void Action(std::string name, std::string help, std::function<absl::Status()> act);
  void Value(std::string name, std::string placeholder, std::string help, Setter set);
  // `target` is a string, or an optional one.
  template <typename Target>
  void Text(std::string name, std::string placeholder, std::string help, Target& target) {
    Setter set = [&target](const std::string& value) {
      target = value;
      return absl::OkStatus();
    };
    Value(std::move(name), std::move(placeholder), std::move(help), std::move(set));
  }

  // Points `target` at the row of `rows` that has the value as its `name`.
  template <typename Rows, typename Row>
  void Choice(const std::string& name, const std::string& help, const Rows& rows,
              const Row*& target) {
    const std::span<const Row> all = rows;
    ChoiceOf(name, help, NamesOf(all), [all, &target](size_t index) { target = &all[index]; });
  }

  // Calls `set` for each repeat, in order.
  void Repeated(std::string name, std::string placeholder, std::string help, Setter set);
  // Adds the value of each repeat to `target`.
  void Texts(std::string name, std::string placeholder, std::string help,
             std::vector<std::string>& target);

  // Gives shells these values to offer for the last flag.
  void Suggest(std::span<const std::string_view> values);

  absl::StatusOr<Parsed> Parse(std::span<const std::string> arguments) const;

  std::string Help() const;

  const Page& page() const { return page_; }
  // The flags that are not hidden, as Help lists them: section by section.
  std::vector<Entry> Entries() const;

  // An error that ends with the usage line and where to find help.
  absl::Status UsageError(std::string_view problem) const;

 private:
  struct Flag : Entry {
    Setter set;
  };
  class Parser;

  void ChoiceOf(std::string name, std::string help, std::vector<std::string_view> choices,
                std::function<void(size_t)> choose);

  std::string command_;
  Page page_;
  std::string section_ = "Flags";
  std::vector<Flag> flags_;
  bool warns_of_repeats_ = true;
};

}  // namespace benchsieve
