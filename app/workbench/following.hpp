#pragma once

// What is attached to a part follows when that part is moved, turned or sized.

#include "app/workbench/revision.hpp"

namespace spinlab::workbench {

/// These parts, and all that would go along with them: bodies that stand on them, are joined to them or hang from them.
[[nodiscard]] Names with_followers(const Draft& draft, Names names);

/// Brings along all that is attached to what the revision has changed. The `settled` parts are where they should be.
void let_attachments_follow(Revision& revision, Names settled);

}  // namespace spinlab::workbench
