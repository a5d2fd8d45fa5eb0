// The one file that includes CLI11, which is slow to compile. Numbers are not left to it, since it
// would read -1 as 2^64 - 1 and 010 as 8, and refuse a decimal comma.
#include "command_line.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/words.hpp"
#include "gpu/gpu.hpp"
#include "scene/scene.hpp"
#include "space/simd.hpp"
#include "tables/cells.hpp"
#include "tables/number_reader.hpp"
#include "terminal.hpp"

namespace volery::core {
namespace {

std::string_view long_name(const Option& option) {
  return std::string_view(option.names).substr(option.names.find(',') + 1);
}

// Shows "--set KEY=VALUE" and nothing of how CLI11 counts values.
class PlainHelp : public CLI::Formatter {
 public:
  std::string make_option_opts(const CLI::Option* option) const override {
    const bool shows_value = option->nonpositional() && option->get_expected_min() > 0;
    return shows_value ? ' ' + option->get_type_name() : "";
  }
};

// The footer is not left to CLI11, which from version 2.5 would reflow the examples.
std::string help_text(const CLI::App& program, std::span<const Command> commands) {
  std::string footer = program.get_name() + " COMMAND --help lists a command's options.";
  for (const Command& command : commands) {
    if (program.got_subcommand(command.name)) footer = "Examples:\n" + command.examples;
  }
  const std::string text = program.help();
  return fmt::format("{}\n\n{}\n", text.substr(0, text.find_last_not_of(" \n") + 1), footer);
}

std::string version() {
  std::vector<std::string_view> targets;
  for (const SimdTarget& target : simd_targets()) targets.push_back(target.name);
  return fmt::format("volery {}\narithmetic: {}\ncuda: {}\nsimd: {}\n", VOLERY_RELEASE, kArithmetic,
                     is_built_with_cuda() ? "on" : "off", fmt::join(targets, " "));
}

void declare(CLI::App& program, const Command& command) {
  CLI::App* const parser = program.add_subcommand(command.name, command.summary);
  parser->group("Commands");
  for (const Option& option : command.options) {
    if (option.value.empty()) {
      parser->add_flag(option.names, option.help)->disable_flag_override();
      continue;
    }
    // One value each time, or a repeatable option would swallow the scene's name.
    const bool takes_many = option.repeats && !option.names.starts_with('-');
    parser->add_option(option.names, CLI::callback_t{}, option.help)
        ->type_name(option.value)
        ->expected(1, takes_many ? -1 : 1)
        ->allow_extra_args(takes_many)
        ->take_all();
  }
}

// What other film tools call an option, which no likeness of spelling would find.
constexpr std::pair<std::string_view, std::string_view> kOtherNames[] = {
    {"--duration", "--seconds"},
    {"--length", "--seconds"},
    {"--frames", "--seconds"},
    {"--start", "--skip"},
    {"--framerate", "--fps"},
    {"--resolution", "--size"},
    {"--width", "--size"},
    {"--height", "--size"},
    {"--alpha", "--transparent"},
    {"--motion-blur", "--set view.shutter=0.5"},
    {"--shutter", "--set view.shutter=0.5"}};

std::string_view meant_by(std::string_view word, std::span<const std::string_view> known) {
  for (const auto& [other, ours] : kOtherNames) {
    if (word == other && std::ranges::count(known, ours.substr(0, ours.find(' '))) > 0) return ours;
  }
  return nearest_word(word, known);
}

Error unknown_word(std::string_view word, std::span<const std::string_view> known,
                   std::string_view caller) {
  const std::string_view nearest = meant_by(word.substr(0, word.find('=')), known);
  return bad_input(fmt::format("{} does not take {}; {}", caller, in_quotes(word),
                               nearest.empty() ? fmt::format("see {} --help", caller)
                                               : fmt::format("did you mean {}?", nearest)));
}

Status refuse_extras(const CLI::App& parser, std::span<const std::string_view> known,
                     std::string_view caller) {
  for (const std::string& word : parser.remaining()) {
    if (word == "--") continue;
    Error error = unknown_word(word, known, caller);
    if (parser.get_parent() != nullptr && !word.starts_with('-'))
      error.message += std::string(error.message.ends_with('?') ? "" : ".") +
                       " If it is part of a text or a file's name, put all of that in quotes.";
    return error;
  }
  return {};
}

Result<double> read_number(const std::string& name, const std::string& text, Limits limits) {
  const Result<double> number = NumberReader(',', std::nullopt).read<double>(text);
  const bool is_digits = text.find_first_not_of("0123456789") == std::string::npos;
  if (number.ok() && *number >= limits.least && *number <= limits.most &&
      (is_digits || !limits.is_whole)) {
    return *number;
  }
  const std::string allowed =
      limits.is_whole ? fmt::format("whole number from {:.0f} to {:.0f}", limits.least, limits.most)
                      : fmt::format("number from {:g} to {:g}", limits.least, limits.most);
  return bad_input(fmt::format("{} is {}; it must be a {}", name, in_quotes(text), allowed));
}

Result<Arguments> arguments_of(const Command& command, const CLI::App& parser) {
  Arguments arguments;
  std::vector<std::string_view> known;
  for (const Option& option : command.options) {
    const std::string name(long_name(option));
    if (name.starts_with('-')) known.push_back(long_name(option));
    for (const std::string& value : parser.get_option(name)->results()) {
      if (value.empty() || value.starts_with("--")) {
        return bad_input(fmt::format("{} needs a value, but is given {}", name, in_quotes(value)));
      }
      if (arguments.has(name) && !option.repeats) return bad_input(name + " is given twice");
      if (!option.needs.empty() && parser.count(option.needs) == 0) {
        return bad_input(name + " needs " + option.needs);
      }
      arguments.texts[name].push_back(value);
      if (!option.limits) continue;
      const Result<double> number = read_number(name, value, *option.limits);
      VOLERY_TRY(number);
      arguments.numbers[name] = *number;
    }
  }
  VOLERY_TRY(refuse_extras(parser, known, parser.get_parent()->get_name() + ' ' + command.name));
  return arguments;
}

}  // namespace

Status run_command_line(const std::string& name, std::span<const Command> commands,
                        std::span<char*> words) {
  CLI::App program("Volery simulates flocks.", name);
  const auto help = std::make_shared<PlainHelp>();
  help->column_width(22);
  help->label("SUBCOMMAND", "COMMAND");
  help->label("Positionals", "Arguments");
  program.formatter(help)->allow_extras()->require_subcommand(0, 1);
  program.set_help_flag("-h,--help", "Print this help");
  program.set_version_flag("--version", "",
                           "Print the version, the vector targets, and whether CUDA is built in");
  std::vector<std::string_view> known{"--help", "--version"};
  for (const Command& command : commands) {
    declare(program, command);
    known.push_back(command.name);
  }

  try {
    program.parse(static_cast<int>(words.size()), words.data());
  } catch (const CLI::CallForHelp&) {
    return print(help_text(program, commands));
  } catch (const CLI::CallForVersion&) {
    return print(version());
  } catch (const CLI::ParseError& problem) {
    const std::string message = problem.what();
    if (!message.ends_with(" missing")) return bad_input(message);
    return bad_input(message.substr(0, message.find(':')) + " needs a value");
  }

  VOLERY_TRY(refuse_extras(program, known, name));
  for (const Command& command : commands) {
    if (!program.got_subcommand(command.name)) continue;
    const Result<Arguments> arguments =
        arguments_of(command, *program.get_subcommand(command.name));
    VOLERY_TRY(arguments);
    return command.run(*arguments);
  }
  return print(help_text(program, commands));
}

}  // namespace volery::core
