#pragma once

#include <json/value.h>

#include "shadetrim/result.h"

// How reports name a place in a file.
namespace shadetrim {

/// `file:line`, or only the file.
std::string placeText(const Location& where);
/// An object with `file` and `line`.
Json::Value placeJson(const Location& where);
/// The same, with a `message`.
Json::Value findingJson(const Location& where, const std::string& message);

}  // namespace shadetrim
