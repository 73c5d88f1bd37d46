#pragma once

#include <CLI/App.hpp>

namespace unwindcheck {

enum class ExitCode { nothingNew = 0, newFinding = 1, couldNotCheck = 2 };

// Each adds its subcommand, whose callback does the work and may set `exitCode`.
void addRecord(CLI::App& app);
void addCheck(CLI::App& app, ExitCode& exitCode);
void addBisect(CLI::App& app, ExitCode& exitCode);
void addCoverage(CLI::App& app);
void addCompare(CLI::App& app, ExitCode& exitCode);
void addCompletion(CLI::App& app);
void addDoctor(CLI::App& app, ExitCode& exitCode);
void addExport(CLI::App& app);
void addList(CLI::App& app);
void addExplain(CLI::App& app);
void addMerge(CLI::App& app, ExitCode& exitCode);
void addScoreboard(CLI::App& app);
void addShow(CLI::App& app);

std::vector<std::string> subcommandNames(const CLI::App& app);
// The long ones, with their dashes.
std::vector<std::string> optionNames(const CLI::App& command);
// Prints what the last of `words`, which follow the tool's name, may become.
void printCompletions(const CLI::App& app, std::vector<std::string> words);

}  // namespace unwindcheck
