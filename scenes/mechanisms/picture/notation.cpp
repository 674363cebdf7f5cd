#include "scenes/mechanisms/picture/notation.hpp"

#include "scenes/language/symbols.hpp"

namespace spinlab::mechanism {

Source::Source(const Part& owner, std::string_view usual, int which)
    : part(owner.name), letter(usual), index(which), wish(usual) {
    if (!owner.symbol.empty() && usual != "τ") wish = owner.symbol;
}

Notation::Notation(std::span<const Source> sources) {
    std::map<std::string, int> wishes;
    std::vector<const Source*> distinct;
    for (const Source& source : sources) {
        if (!symbols_.emplace(source.key(), source.wish).second) continue;
        distinct.push_back(&source);
        ++wishes[source.wish];
    }
    std::map<std::string, int> last_numbers;
    for (const Source* source : distinct) {
        if (wishes.at(source->wish) == 1) continue;
        std::string& symbol = symbols_.at(source->key());
        while (wishes.contains(symbol))
            symbol = subscripted(source->wish, std::to_string(++last_numbers[source->wish]));
        wishes[symbol] = 1;
    }
}

std::string Notation::operator()(const Source& source) const {
    const auto found = symbols_.find(source.key());
    if (found != symbols_.end()) return found->second;
    if (symbols_.empty()) return source.wish;
    return subscripted(source.wish, source.part + (source.index > 0 ? "," + std::to_string(source.index) : ""));
}

}  // namespace spinlab::mechanism
