// A lesson that opens can be saved, and opens again as the same lesson.

#include "tests/fuzz/round_trip.hpp"

int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    using namespace spinlab;
    fuzz::unless_refused([&] {
        const Lesson lesson = parse_lesson({data, size}, "fuzz.spinlab");
        fuzz::require_round_trip(lesson);
        fuzz::require(revised_lesson_text({data, size}, lesson) == std::string_view(data, size),
                      "saving it unchanged gives the same bytes");
        if (lesson.recording) std::ignore = series_of(*lesson.recording, lesson.settings.scene());
    });
    return 0;
}
