#pragma once

namespace volery::core {

// From now on Ctrl-C, a plain kill and a closed terminal only ask the program to stop. Asked again
// more than a second later, it ends at once.
void defer_interruption();

bool interrupted();

}  // namespace volery::core
