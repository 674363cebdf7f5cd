#pragma once

#include <sys/resource.h>

namespace spinlab::test {

/// While it lives, writing past this size fails as on a full disk, for root too. Programs that are started inherit it.
class FileSizeLimit {
public:
    explicit FileSizeLimit(rlim_t bytes);
    ~FileSizeLimit();
    FileSizeLimit(const FileSizeLimit&) = delete;
    FileSizeLimit& operator=(const FileSizeLimit&) = delete;

private:
    rlimit before_{};
    void (*handler_before_)(int);
};

}  // namespace spinlab::test
