#pragma once

#include <string>
#include <string_view>

namespace nd {

// As Python's repr spells a string, or bytes. No control character is left, so it is safe to show whatever the source.
std::string pythonRepr(std::u32string_view text, bool isBytes = false);
// The same for UTF-8, cut short if it is long, for quoting a file's text in a message.
std::string excerpt(std::string_view text);

}  // namespace nd
