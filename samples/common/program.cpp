#include "program.h"

#include "text.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <optional>
#include <strings.h>
#include <vsprite/vsprite.h>

namespace {

void print_help(const Program &program) {
    std::printf("usage: %s %s\n\n%s\n\n", program.name, program.usage, program.summary);
    for (const Option &option : program.options) {
        std::string left = format("%s %s", option.name, option.placeholder ? option.placeholder : "");
        std::printf("  %-23s%s\n", left.c_str(), option.help);
    }
    std::printf("  --help, --version\n\nExit status: 0 done, 1 bad input or failure, 2 wrong usage.\n");
}

// Takes `--name`, `--name=value` or `--name value`. Returns how many further words it used.
int apply_option(const Program &program, const std::string &word, const char *next) {
    size_t equals = word.find('=');
    bool has_value = equals != std::string::npos;
    std::string name = word.substr(0, equals);
    auto option = std::find_if(program.options.begin(), program.options.end(),
                               [&](const Option &candidate) { return name == candidate.name; });
    if (option == program.options.end()) {
        throw UsageError("there is no option " + name);
    }
    if (!option->placeholder && has_value) {
        throw UsageError(name + " takes no value");
    }
    bool takes_next = option->placeholder && !has_value;
    if (takes_next && !next) {
        throw UsageError(name + " needs a value: " + option->placeholder);
    }
    std::string value = takes_next ? next : has_value ? word.substr(equals + 1) : "";
    try {
        option->apply(value);
    } catch (const UsageError &wanted) {
        throw UsageError(name + " takes " + wanted.what() + ", not \"" + value + "\"");
    }
    return takes_next ? 1 : 0;
}

// Nothing, if the command line only asked a question.
std::optional<std::vector<std::string>> parse(const Program &program, int argc, char **argv) {
    std::vector<std::string> operands;
    for (int at = 1; at < argc; at++) {
        std::string word = argv[at];
        if (word == "--") {
            operands.insert(operands.end(), argv + at + 1, argv + argc);
            break;
        }
        if (word == "--help" || word == "-h") {
            print_help(program);
            return std::nullopt;
        }
        if (word == "--version") {
            std::printf("%s %s\n", program.name, vsp_version());
            return std::nullopt;
        }
        if (word.size() > 1 && word[0] == '-') {
            at += apply_option(program, word, argv[at + 1]);
        } else {
            operands.push_back(word);
        }
    }
    return operands;
}

double number_or_nan(const std::string &text) {
    char *end = nullptr;
    double number = std::strtod(text.c_str(), &end);
    return text.empty() || *end ? NAN : number;
}

} // namespace

int run_program(const Program &program, int argc, char **argv,
                const std::function<int(const std::vector<std::string> &operands)> &run) {
    try {
        auto operands = parse(program, argc, argv);
        return operands ? run(*operands) : 0;
    } catch (const UsageError &error) {
        report(program.name, error.what());
        std::fprintf(stderr, "usage: %s %s (see --help)\n", program.name, program.usage);
        return 2;
    } catch (const std::exception &error) {
        report(program.name, error.what());
        return 1;
    }
}

void report(const char *program, const std::string &message) {
    std::fprintf(stderr, "%s: %s\n", program, printable(message).c_str());
}

double parse_number(const std::string &text, double lowest, double highest) {
    double number = number_or_nan(text);
    if (!(number >= lowest && number <= highest)) {
        throw UsageError(format("a number from %g to %g", lowest, highest));
    }
    return number;
}

int parse_whole_number(const std::string &text, int lowest, int highest) {
    double number = number_or_nan(text);
    if (!(number >= lowest && number <= highest) || number != std::floor(number)) {
        throw UsageError(format("a whole number from %d to %d", lowest, highest));
    }
    return static_cast<int>(number);
}

int parse_choice(const std::string &text, const std::vector<std::string> &choices) {
    std::string all;
    for (size_t index = 0; index < choices.size(); index++) {
        if (strcasecmp(text.c_str(), choices[index].c_str()) == 0) {
            return static_cast<int>(index);
        }
        all += (index == 0 ? "" : index + 1 == choices.size() ? " or " : ", ") + choices[index];
    }
    throw UsageError(all);
}

std::string parse_png_name(const std::string &text) {
    if (strcasecmp(std::filesystem::u8path(text).extension().u8string().c_str(), ".png") != 0) {
        throw UsageError("a name that ends in .png");
    }
    return text;
}
