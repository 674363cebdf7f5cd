#include "app/window/state/failure.hpp"

#include <system_error>

#include "scenes/language/text.hpp"

namespace spinlab::window {

std::string cause_of(const std::exception_ptr& failure) {
    const auto no_memory = [] { return i18n("There is not enough memory."); };
    try {
        std::rethrow_exception(failure);
    } catch (const std::bad_alloc&) {
        return no_memory();
    } catch (const std::system_error& error) {
        // This is how a thread that has no room for its stack fails to start.
        return error.code() == std::errc::resource_unavailable_try_again ? no_memory() : error.what();
    } catch (const std::exception& error) {
        return error.what();
    } catch (...) {
        return i18n("The cause is unknown.");
    }
}

}  // namespace spinlab::window
