#include "compiler/report/places.h"

namespace shadetrim {

std::string placeText(const Location& where) {
  return where.line > 0 ? where.file + ":" + std::to_string(where.line) : where.file;
}

Json::Value placeJson(const Location& where) {
  Json::Value json;
  json["file"] = where.file;
  json["line"] = where.line;
  return json;
}

Json::Value findingJson(const Location& where, const std::string& message) {
  Json::Value json = placeJson(where);
  json["message"] = message;
  return json;
}

}  // namespace shadetrim
