// What the page's worker calls.

#include "app/web/player/player.hpp"
#include "scenes/language/text.hpp"

namespace spinlab::web {
namespace {

std::map<std::string, std::string, std::less<>> catalogue;
std::optional<Player> player;
std::string last_answer;

std::string translated(const char* english) {
    const auto found = catalogue.find(std::string_view(english));
    return found == catalogue.end() ? english : found->second;
}

/// The first request also brings the lesson and the language.
Json answer_to(const Json& request) {
    if (request.contains("lesson")) {
        request.at("catalogue").get_to(catalogue);
        set_language({translated, request.at("decimalMark").get<std::string>().at(0)});
        player.emplace(parse_lesson(request.at("lesson").get<std::string>(), "lesson"));
    }
    Json reply = player.value().answer(request.at("commands"));
    const std::span bulk = player.value().bulk().bytes();
    // NOLINTNEXTLINE(*-reinterpret-cast): the worker reads the memory at this address.
    reply["bulk"] = {reinterpret_cast<std::uintptr_t>(bulk.data()), bulk.size()};
    return reply;
}

}  // namespace

/// From JSON to JSON. The answer is good until the next call.
extern "C" const char* spinlab_answer(const char* request) {
    Json reply;
    try {
        reply = answer_to(Json::parse(request));
    } catch (const std::exception& error) {
        reply = {{"failure", error.what()}};
    }
    last_answer = reply.dump(-1, ' ', false, Json::error_handler_t::replace);
    return last_answer.c_str();
}

}  // namespace spinlab::web
