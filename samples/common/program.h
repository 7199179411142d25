// The command line and the exit status: 0 done, 1 bad input or failure, 2 wrong usage.
#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct Option {
    const char *name;        // With its dashes.
    const char *placeholder; // Null for a switch.
    const char *help;
    std::function<void(const std::string &value)> apply;
};

struct Program {
    const char *name;
    const char *usage;
    const char *summary;
    std::vector<Option> options;
};

// Applies the options, answers --help and --version, and gives `run` the other arguments. What that throws
// is reported. Returns the exit status.
int run_program(const Program &program, int argc, char **argv,
                const std::function<int(const std::vector<std::string> &operands)> &run);

// Prints a line on standard error.
void report(const char *program, const std::string &message);

// These throw UsageError.
double parse_number(const std::string &text, double lowest, double highest);
int parse_whole_number(const std::string &text, int lowest, int highest);
int parse_choice(const std::string &text, const std::vector<std::string> &choices);
std::string parse_png_name(const std::string &text);
