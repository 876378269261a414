#pragma once

#include <json/value.h>

#include <span>
#include <string>
#include <string_view>

#include "shadetrim/result.h"

// Json::Value throws Json::Exception when it is read as a type that it does not hold: a reader of users'
// files checks types, or catches that at its entry point.
namespace shadetrim {

/// One document. `start` is where the text begins, for diagnostics.
Result<Json::Value> parseJson(std::string_view text, const Location& start);

std::string toJson(const Json::Value& value);
std::string toCompactJson(const Json::Value& value);

Json::Value jsonArray(std::span<const std::string> strings);

}  // namespace shadetrim
