#include "container/parser.h"

#include <webm/callback.h>
#include <webm/reader.h>
#include <webm/webm_parser.h>

namespace {

using webm::Action;
using webm::ElementMetadata;
using webm::Status;

constexpr Status DONE(Status::kOkCompleted);
constexpr Status HALTED(1); // Positive codes are the caller's own.

class Session final : public webm::Reader, public webm::Callback {
public:
    Session(uint64_t size_bytes, const vsp_parser_listener &listener)
        : size_bytes_(size_bytes), listener_(listener) {
    }

    void Run(bool is_part) {
        webm::WebmParser parser;
        if (is_part) {
            parser.DidSeek();
        }
        while (listener_.halted(listener_.user, Classify(parser.Feed(this, this)), &position_)) {
            parser.DidSeek();
        }
    }

    Status Read(size_t wanted, uint8_t *buffer, uint64_t *count) override {
        uint64_t start = position_;
        Status status = Skip(wanted, count);
        if (listener_.read(listener_.user, start, buffer, static_cast<size_t>(*count))) {
            return status;
        }
        *count = 0;
        return HALTED;
    }

    Status Skip(uint64_t wanted, uint64_t *count) override {
        uint64_t left = size_bytes_ - position_;
        *count = wanted < left ? wanted : left;
        position_ += *count;
        return *count == wanted ? DONE : Status(*count > 0 ? Status::kOkPartial : Status::kEndOfFile);
    }

    uint64_t Position() const override {
        return position_;
    }

    // The positions in libwebm's metadata are wrong after an element of unknown size and in fixed lacing,
    // so the listener gets the reader's.
    Status OnElementBegin(const ElementMetadata &element, Action *action) override {
        vsp_parser_step step =
            listener_.element(listener_.user, static_cast<uint32_t>(element.id), position_, element.size);
        *action = step == VSP_PARSER_SKIP ? Action::kSkip : Action::kRead;
        return step == VSP_PARSER_HALT ? HALTED : DONE;
    }

    Status OnSimpleBlockBegin(const ElementMetadata &element, const webm::SimpleBlock &block,
                              Action *action) override {
        return OnBlockBegin(element, block, action);
    }

    Status OnBlockBegin(const ElementMetadata &, const webm::Block &block, Action *action) override {
        track_ = block.track_number;
        timecode_ = block.timecode;
        *action = Action::kRead;
        return DONE;
    }

    Status OnFrame(const webm::FrameMetadata &, webm::Reader *reader, uint64_t *left_bytes) override {
        if (!listener_.frame(listener_.user, track_, timecode_, position_, *left_bytes)) {
            return HALTED;
        }
        return Callback::Skip(reader, left_bytes);
    }

private:
    static vsp_parser_halt Classify(Status status) {
        if (status.code == HALTED.code) {
            return VSP_PARSER_ASKED;
        }
        return status.code == Status::kExceededRecursionDepthLimit ? VSP_PARSER_TOO_DEEP : VSP_PARSER_STUCK;
    }

    uint64_t size_bytes_;
    const vsp_parser_listener &listener_;
    uint64_t position_ = 0;
    uint64_t track_ = 0;
    int timecode_ = 0;
};

} // namespace

bool vsp_parser_run(uint64_t size_bytes, bool is_part, const vsp_parser_listener *listener) {
    try {
        Session(size_bytes, *listener).Run(is_part);
        return true;
    } catch (...) {
        return false;
    }
}
