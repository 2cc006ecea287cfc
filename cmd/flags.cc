#include "cmd/flags.h"

#include <algorithm>

#include "CLI/App.hpp"
#include "CLI/Config.hpp"
#include "CLI/Formatter.hpp"
#include "text/strings.h"
#include "text/unknown_word.h"

namespace benchsieve {
namespace {

constexpr size_t kHelpIndent = 26;
constexpr size_t kPageWidth = 100;

std::string Spelled(std::string_view name) { return Concat(name.size() == 1 ? "-" : "--", name); }

// `text` wrapped to stand right of the flags' names.
std::string Wrapped(std::string_view text) {
  std::string wrapped;
  size_t column = kHelpIndent;
  for (const std::string_view word : Split(text, ' ')) {
    if (column + word.size() >= kPageWidth) {
      wrapped += '\n';
      column = kHelpIndent;
    } else if (!wrapped.empty()) {
      wrapped += ' ';
      ++column;
    }
    wrapped += word;
    column += word.size();
  }
  return wrapped;
}

absl::StatusOr<bool> ParseSwitch(std::string_view value) {
  if (value == "1" || EqualsIgnoringCase(value, "true")) return true;
  if (value == "0" || EqualsIgnoringCase(value, "false")) return false;
  return Error("%s is neither true nor false", Quoted(value));
}

}  // namespace

class Flags::Parser {
 public:
  explicit Parser(const Flags& flags) : flags_(flags) {
    app_.set_help_flag();
    // A positional option would split an argument such as `[a,b]`, and extras stay whole.
    app_.allow_extras();
    AddOption("-h,--help", {});
    for (const Flag& flag : flags.flags_) AddOption(flag.Spelling(), flag);
  }

  absl::StatusOr<Parsed> Parse(std::span<const std::string> arguments) {
    ASSIGN_OR_RETURN(const std::vector<std::string> respelled, Respell(arguments));
    try {
      app_.parse(std::vector(respelled.rbegin(), respelled.rend()));
    } catch (const CLI::ArgumentMismatch&) {
      const std::string& last = respelled.back();
      return flags_.UsageError(
          Concat(last, " needs a value: ", app_.get_option(last)->get_type_name()));
    } catch (const CLI::ParseError& error) {
      return flags_.UsageError(error.what());
    }
    Parsed parsed = {.arguments = app_.remaining(), .wants_help = app_.count("--help") > 0};
    // CLI11 leaves the `--` that ends the flags among the extras.
    const auto end_of_flags = std::ranges::find(parsed.arguments, "--");
    if (end_of_flags != parsed.arguments.end()) parsed.arguments.erase(end_of_flags);
    if (parsed.wants_help) return parsed;

    for (const Flag& flag : flags_.flags_) RETURN_IF_ERROR(Apply(flag, parsed.warnings));
    if (parsed.arguments.size() < flags_.page_.least_arguments) {
      return flags_.UsageError("too few arguments");
    }
    return parsed;
  }

  std::string ListFlags() const {
    CLI::Formatter formatter;
    formatter.column_width(kHelpIndent);
    std::string text = formatter.make_groups(&app_, CLI::AppFormatMode::Normal);
    // Some versions of CLI11 leave two empty lines between groups.
    for (size_t gap; (gap = text.find("\n\n\n")) != std::string::npos;) text.erase(gap, 1);
    return text;
  }

 private:
  void AddOption(const std::string& names, const Entry& flag) {
    // Without allow_extra_args, CLI11 leaves a value such as `[a,b]` whole.
    app_.add_option(names, CLI::callback_t(), Wrapped(flag.help))
        ->type_name(flag.placeholder)
        ->allow_extra_args(false)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
        ->group(flag.section);
  }

  // Rewrites Go's spellings of a flag as `--name VALUE`, since CLI11 misreads `-name` and
  // `--name=`. An unknown flag is refused here, because CLI11 would take `-fitler` for `-f itler`.
  absl::StatusOr<std::vector<std::string>> Respell(std::span<const std::string> arguments) const {
    std::vector<std::string> respelled;
    auto next = arguments.begin();
    bool has_argument = false;
    while (next != arguments.end() && *next != "--") {
      const std::string& argument = *next++;
      std::string_view name = std::string_view(argument).substr(0, argument.find('='));
      if (argument == "-" || !ConsumePrefix(name, "-")) {
        respelled.push_back(argument);
        has_argument = true;
        continue;
      }
      ConsumePrefix(name, "-");
      const CLI::Option* option = app_.get_option_no_throw(Spelled(name));
      if (option == nullptr) return UnknownFlag(argument, name, has_argument);
      respelled.push_back(Spelled(name));
      if (const size_t equals = argument.find('='); equals != kNowhere) {
        respelled.push_back(argument.substr(equals + 1));
      } else if (option->get_type_name().empty()) {
        respelled.emplace_back("true");
      } else if (next != arguments.end()) {
        respelled.push_back(*next++);
      }
    }
    respelled.insert(respelled.end(), next, arguments.end());
    return respelled;
  }

  absl::Status UnknownFlag(const std::string& argument, std::string_view name,
                           bool follows_argument) const {
    std::string hint;
    if (const auto nearest = NearestWord(name, NamesOf(flags_.flags_)); !nearest.empty()) {
      hint = Concat("; did you mean ", Spelled(nearest), "?");
    } else if (name.find_first_of(":./(*") != std::string_view::npos) {
      hint = "; put -- in front of an argument that starts with a dash";
    }
    if (follows_argument && flags_.page_.takes_shell_commands)
      hint +=
          "\nA command goes in quotes together with its own flags, as in 'gzip -9 -k words.txt'.";
    return flags_.UsageError(Concat("unknown flag ", argument, hint));
  }

  absl::Status Apply(const Flag& flag, std::vector<std::string>& warnings) const {
    std::span<const std::string> values = app_.get_option(Spelled(flag.name))->results();
    if (!flag.repeats && !values.empty()) {
      const auto differs = [&](const std::string& value) { return value != values.back(); };
      if (flags_.warns_of_repeats_ && !flag.placeholder.empty() &&
          std::ranges::any_of(values, differs)) {
        warnings.push_back(Concat(Spelled(flag.name), " takes one value, so only the last counts: ",
                                  Quoted(values.back())));
      }
      values = values.last(1);
    }
    for (const std::string& value : values) {
      const absl::Status status = flag.set(value);
      if (!status.ok()) return Error("%s: %s", Spelled(flag.name), MessageOf(status));
    }
    return absl::OkStatus();
  }

  const Flags& flags_;
  CLI::App app_;
};

std::string Flags::Entry::Spelling() const { return Spelled(name); }

void Flags::Switch(std::string name, std::string help, bool& target) {
  Value(std::move(name), "", std::move(help), [&target](const std::string& value) -> absl::Status {
    ASSIGN_OR_RETURN(target, ParseSwitch(value));
    return absl::OkStatus();
  });
}

void Flags::Action(std::string name, std::string help, std::function<absl::Status()> act) {
  Value(std::move(name), "", std::move(help),
        [act = std::move(act)](const std::string& value) -> absl::Status {
          ASSIGN_OR_RETURN(const bool on, ParseSwitch(value));
          return on ? act() : absl::OkStatus();
        });
}

void Flags::Value(std::string name, std::string placeholder, std::string help, Setter set) {
  flags_.push_back(
      {{std::move(name), std::move(placeholder), std::move(help), section_}, std::move(set)});
}

void Flags::Repeated(std::string name, std::string placeholder, std::string help, Setter set) {
  Value(std::move(name), std::move(placeholder), std::move(help), std::move(set));
  flags_.back().repeats = true;
}

void Flags::Texts(std::string name, std::string placeholder, std::string help,
                  std::vector<std::string>& target) {
  Repeated(std::move(name), std::move(placeholder), std::move(help),
           [&target](const std::string& value) {
             target.push_back(value);
             return absl::OkStatus();
           });
}

void Flags::Suggest(std::span<const std::string_view> values) {
  flags_.back().suggestions.assign(values.begin(), values.end());
}

void Flags::ChoiceOf(std::string name, std::string help, std::vector<std::string_view> choices,
                     std::function<void(size_t)> choose) {
  std::string placeholder = Join(choices, "|");
  Value(std::move(name), std::move(placeholder), std::move(help),
        [choices = std::move(choices), choose = std::move(choose)](const std::string& value) {
          const auto found = std::ranges::find(choices, value);
          if (found == choices.end()) return UnknownWord("value", value, choices);
          choose(static_cast<size_t>(found - choices.begin()));
          return absl::OkStatus();
        });
}

absl::StatusOr<Flags::Parsed> Flags::Parse(std::span<const std::string> arguments) const {
  return Parser(*this).Parse(arguments);
}

std::string Flags::Help() const {
  return Concat("usage: benchsieve ", command_, " ", page_.usage, "\n\n", page_.description, "\n",
                Parser(*this).ListFlags(), "\nExamples:\n", page_.examples, "\n");
}

std::vector<Flags::Entry> Flags::Entries() const {
  std::vector<Entry> entries;
  for (const Entry& first : flags_) {
    if (first.section.empty() || FindByName(entries, first.name) != nullptr) continue;
    for (const Entry& entry : flags_) {
      if (entry.section == first.section) entries.push_back(entry);
    }
  }
  return entries;
}

absl::Status Flags::UsageError(std::string_view problem) const {
  return Error("%s\nusage: benchsieve %s %s\nTry 'benchsieve %s --help'.", problem, command_,
               page_.usage, command_);
}

}  // namespace benchsieve
