#pragma once

#include <json/value.h>

#include <set>
#include <string>
#include <vector>

#include "shadetrim/pack.h"

// The shader that makes a vector's call. Argument i is the uniform `argumenti`, and pixel i shows result i.
namespace shadetrim::oracle {

/// The values of an object in the order of its text, which jsoncpp does not keep.
std::vector<const Json::Value*> membersInOrder(const Json::Value& object);

/// The names under `expected`: `value`, or the fields of a struct.
std::vector<std::string> resultNames(const Json::Value& vector);

/// The library with all its functions, preprocessed, to read their signatures from.
Result<std::string> preprocessLibrary();

/// Vectors that call the same overload get the same source.
Result<std::string> writeCallShader(const Json::Value& vector, std::string_view library);

/// Each variant is its keywords, separated by spaces.
Result<Pack> compileCallShader(const std::string& source, const std::set<std::string>& variants);

}  // namespace shadetrim::oracle
