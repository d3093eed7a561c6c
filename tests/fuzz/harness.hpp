// What the fuzz targets share. Each takes any bytes. It may throw an Error, whose message must be
// fit for a terminal; any other exception, and any expect() that fails, is a finding.
#pragma once

#include <filesystem>
#include <optional>
#include <source_location>
#include <string>
#include <string_view>

#include <connectk/error.hpp>

namespace connectk::fuzz {

void positions(std::string_view input);
void config(std::string_view input);
void games(std::string_view input);
void game_file(std::string_view input);
void cache(std::string_view input);
void book(std::string_view input);
void journal(std::string_view input);
void ugi_server(std::string_view input);
void ugi_client(std::string_view input);
void requests(std::string_view input);
void state(std::string_view input);

void expect(bool holds, std::string_view detail = "",
            std::source_location place = std::source_location::current());
void expect_printable(std::string_view message);

// For a step that must not even throw an Error.
auto surely(const auto& step, std::source_location place = std::source_location::current()) {
  try {
    return step();
  } catch (const Error& error) {
    expect(false, error.what(), place);
    throw;
  }
}

// The one folder that a target may touch, emptied.
std::filesystem::path fresh_folder();

// What the next external bot will say. No program is started: see scripted_process.cpp.
void script_next_process(std::string_view output);

}  // namespace connectk::fuzz
