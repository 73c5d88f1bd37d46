#pragma once

#include <CLI/App.hpp>

namespace unwindcheck {

enum class ExitCode { nothingNew = 0, newFinding = 1, couldNotCheck = 2 };

// Each adds its subcommand, whose callback does the work and may set `exitCode`.
void addRecord(CLI::App& app);
void addCheck(CLI::App& app, ExitCode& exitCode);
void addBisect(CLI::App& app, ExitCode& exitCode);
void addCoverage(CLI::App& app);
void addShow(CLI::App& app);

}  // namespace unwindcheck
