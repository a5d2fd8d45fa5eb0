#include "api/entry.hpp"

#include <algorithm>
#include <array>
#include <string>

namespace volery::core {
namespace {

// A plain array needs no memory when memory has run out, and nothing done when a thread ends.
thread_local std::array<char, 4096> last_error{};

bool continues_a_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80; }

}  // namespace

Status require(std::string_view function, std::initializer_list<Argument> arguments) {
  for (const Argument& argument : arguments) {
    if (argument.pointer == nullptr) {
      return bad_input(std::string(function) + ": " + std::string(argument.name) + " is null");
    }
  }
  return {};
}

Error unknown_world(std::string_view function, const volery_world* handle) {
  return bad_input(std::string(function) + ": world " +
                   (handle == nullptr ? "is null" : "has been destroyed, or is not a world"));
}

volery_status report(const Status& status) {
  if (status.ok()) return VOLERY_OK;
  const std::string& message = status.error().message;
  std::size_t length = std::min(message.size(), last_error.size() - 1);
  while (length > 0 && continues_a_character(message[length])) --length;
  message.copy(last_error.data(), length);
  last_error[length] = '\0';
  return status.error().fault == Fault::bad_input ? VOLERY_BAD_INPUT : VOLERY_FAILURE;
}

}  // namespace volery::core

const char* volery_last_error() { return volery::core::last_error.data(); }
