// Scenes as TOML text, in and out.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "base/result.hpp"
#include "scene/script.hpp"

namespace volery::core {

class FileCook;
struct MidFlight;

// Reads UTF-8 text, puts the overrides over it and checks all of it, the timeline included.
// `source` names the text in errors. Without `files`, the key `file` is refused.
Result<Script> read_script(std::string_view toml, std::string_view source,
                           std::span<const Setting> overrides = {}, FileCook* files = nullptr);

// The same without the limits on size, for text that a snapshot has kept as we wrote it.
// `flight` gives the clock by which its events are due, and receives the glides under way.
Result<Script> read_script_of_any_size(std::string_view toml, std::string_view source,
                                       MidFlight* flight = nullptr);

// The error that read_script() would give for the size of this text.
Status check_script_size(std::string_view toml, std::string_view source);

// The body of one [[events]] table, without its `step`.
Result<Event> read_event(std::string_view toml, std::string_view source);

// KEY=VALUE, with a TOML value or a bare word.
Result<Setting> read_setting(std::string_view assignment, std::string_view origin);

// The VALUE of that. A key that takes text gets it as it was typed, even if it looks like a number.
Result<Value> read_value_of(std::string_view dotted_key, std::string_view text,
                            std::string_view origin);

// Nothing unless such a VALUE is a finite number.
std::optional<double> read_finite_number(std::string_view text);

// Every key, with numbers that read back to the same bits.
std::string write_script(const Script& script);

// The same, with each key's unit and help beside it.
std::string write_commented_script(const Script& script);

// "[[events]]" and when the event is due.
std::string write_event_heading(std::int64_t step, bool at_once);
// What the event changes, as read_event() reads it.
std::string write_event_body(const Event& event);
// Both, to follow a script's text.
std::string write_timeline_entry(const Event& event);

}  // namespace volery::core
