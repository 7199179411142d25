#include "encoder.h"

#include "common/handles.h"

#include <SDL.h>
#include <cerrno>
#include <cstring>
#include <filesystem>

#ifdef _WIN32
#include <process.h>
#include <regex>
#else
#include <spawn.h>
#include <sys/wait.h>
extern char **environ; // NOLINT(readability-redundant-declaration): only some systems declare it.
#endif

namespace {

#ifdef _WIN32

constexpr const char *encoder_name = "vsprite-encode.exe";

// Returns the exit status, or -1 with errno set.
int run(std::vector<std::string> &words) {
    std::vector<std::wstring> quoted;
    std::vector<const wchar_t *> pointers;
    quoted.reserve(words.size());
    for (const std::string &word : words) {
        // Windows joins the words into one line, where backslashes are special only before a quote.
        std::string escaped = std::regex_replace(word, std::regex(R"re((\\*)")re"), R"re($1$1\")re");
        escaped.append(escaped.size() - (escaped.find_last_not_of('\\') + 1), '\\');
        pointers.push_back(
            quoted.emplace_back(std::filesystem::u8path('"' + escaped + '"').wstring()).c_str());
    }
    pointers.push_back(nullptr);
    return static_cast<int>(_wspawnvp(_P_WAIT, std::filesystem::u8path(words[0]).c_str(), pointers.data()));
}

#else

constexpr const char *encoder_name = "vsprite-encode";

// Returns the exit status, or -1 with errno set.
int run(std::vector<std::string> &words) {
    std::vector<char *> pointers(words.size() + 1);
    for (size_t index = 0; index < words.size(); index++) {
        pointers[index] = words[index].data();
    }
    pid_t child = 0;
    errno = posix_spawnp(&child, pointers[0], nullptr, nullptr, pointers.data(), environ);
    if (errno != 0) {
        return -1;
    }
    int status = 1;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return status;
}

#endif

} // namespace

bool run_encoder(std::vector<std::string> arguments) {
    Handle<char, SDL_free> folder(SDL_GetBasePath());
    std::string beside = (folder ? folder.get() : "") + std::string(encoder_name);
    std::error_code ignored;
    bool is_beside = folder && std::filesystem::exists(std::filesystem::u8path(beside), ignored);
    arguments.insert(arguments.begin(), is_beside ? beside : encoder_name);
    int status = run(arguments);
    if (status == -1) {
        throw std::runtime_error("cannot run " + arguments[0] + ": " + std::strerror(errno));
    }
    return status == 0;
}
