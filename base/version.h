#pragma once

namespace shadetrim {

// Both are defined by the source that cmake/version.cmake writes.
extern const char* const version;
/// Changes with the code that makes programs, so that a cache never serves another build's results.
extern const char* const sourceDigest;

}  // namespace shadetrim
