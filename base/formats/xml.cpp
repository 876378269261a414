#include "base/formats/xml.h"

#include <tinyxml2.h>

#include <algorithm>
#include <cmath>

#include "base/encoding.h"
#include "base/error.h"
#include "base/text.h"

namespace shadetrim {
namespace {

XmlElement copyElement(const tinyxml2::XMLElement& source, const std::string& file) {
  XmlElement element{.name = source.Name(), .where = {file, source.GetLineNum()}};
  // Most elements have a few attributes, and growing a list of strings from one is slow.
  element.attributes.reserve(4);
  for (const auto* attribute = source.FirstAttribute(); attribute; attribute = attribute->Next()) {
    element.attributes.emplace_back(attribute->Name(), attribute->Value());
  }
  for (const auto* child = source.FirstChild(); child; child = child->NextSibling()) {
    if (child->ToElement()) element.children.push_back(copyElement(*child->ToElement(), file));
    if (child->ToText()) element.text += child->Value();
  }
  return element;
}

/// Comments and code may hold any bytes, but a value becomes a name or a label.
Result<> checkValuesAreUtf8(const XmlElement& element) {
  for (const auto& [name, value] : element.attributes) {
    if (isUtf8(value)) continue;
    return fail(element.where,
                "'{}' of <{}> is not UTF-8; save the file as UTF-8, or name its encoding in the "
                "<?xml ?> line",
                name, element.name);
  }
  for (const XmlElement& child : element.children) TRY(checkValuesAreUtf8(child));
  return {};
}

const char* describeXmlError(tinyxml2::XMLError error) {
  switch (error) {
    case tinyxml2::XML_ERROR_EMPTY_DOCUMENT: return "the file is empty";
    case tinyxml2::XML_ERROR_MISMATCHED_ELEMENT: return "this element is closed by another's end tag";
    case tinyxml2::XML_ERROR_PARSING_ATTRIBUTE: return "an attribute is repeated or lacks straight quotes";
    case tinyxml2::XML_ERROR_PARSING_COMMENT: return "a comment is not closed";
    case tinyxml2::XML_ERROR_PARSING_DECLARATION: return "the <?xml ?> line is malformed or not the first";
    case tinyxml2::XML_ERROR_PARSING_TEXT: return "there is stray text, or the file is cut short";
    case tinyxml2::XML_ELEMENT_DEPTH_EXCEEDED: return "elements nest too deeply";
    default: return "an element is malformed or not closed";
  }
}

class TwoSpacePrinter : public tinyxml2::XMLPrinter {
 protected:
  void PrintSpace(int depth) override {
    for (int i = 0; i < depth; ++i) Write("  ");
  }
};

void printElement(const XmlElement& element, tinyxml2::XMLPrinter& printer) {
  printer.OpenElement(element.name.c_str());
  for (const auto& [name, value] : element.attributes) printer.PushAttribute(name.c_str(), value.c_str());
  if (!element.text.empty()) {
    const bool asCdata = element.text.find_first_of("<&\n") != std::string::npos &&
                         element.text.find("]]>") == std::string::npos;
    printer.PushText(element.text.c_str(), asCdata);
  }
  for (const XmlElement& child : element.children) printElement(child, printer);
  printer.CloseElement();
}

}  // namespace

const std::string* XmlElement::find(std::string_view attribute) const {
  for (const auto& [key, value] : attributes) {
    if (key == attribute) return &value;
  }
  return nullptr;
}

std::string XmlElement::get(std::string_view attribute, std::string_view fallback) const {
  const std::string* value = find(attribute);
  return value ? *value : std::string(fallback);
}

Result<std::string> XmlElement::require(std::string_view attribute) const {
  if (const std::string* value = find(attribute)) return *value;
  return fail(where, "<{}> needs the attribute '{}'", name, attribute);
}

Result<std::vector<double>> XmlElement::numbers(std::string_view attribute) const {
  return parseNumberList(get(attribute), where, fmt::format("'{}' of <{}>", attribute, name));
}

Result<double> XmlElement::number(std::string_view attribute, double fallback) const {
  const std::string* text = find(attribute);
  if (!text) return fallback;
  if (const auto value = parseNumber(*text); value && std::isfinite(*value)) return *value;
  return fail(where, "'{}' of <{}> must be one number{}, not '{}'", attribute, name,
              text->find(',') == std::string::npos ? "" : " with a decimal point", *text);
}

Result<bool> XmlElement::flag(std::string_view attribute, bool fallback) const {
  TRY_ASSIGN(const size_t index,
             choice(attribute, {"false", "true", "off", "on", "no", "yes", "0", "1"}, fallback));
  return index % 2 == 1;
}

Result<size_t> XmlElement::choice(std::string_view attribute, const std::vector<std::string>& names,
                                  size_t fallback) const {
  const std::string* text = find(attribute);
  if (!text) return fallback;
  if (const auto exact = std::ranges::find(names, *text); exact != names.end())
    return static_cast<size_t>(exact - names.begin());
  const std::string wanted = toLower(trimSpace(*text));
  for (size_t i = 0; i < names.size(); ++i) {
    if (toLower(names[i]) == wanted) return i;
  }
  return fail(where, "'{}' of <{}> is '{}', which is none of {}{}", attribute, name, *text, join(names, ", "),
              didYouMean(*text, names));
}

Result<> XmlElement::allowAttributes(const std::vector<std::string>& known) const {
  for (const auto& [key, value] : attributes) {
    if (std::ranges::find(known, key) == known.end()) {
      return fail(where, "<{}> has no attribute '{}'{}", name, key, didYouMean(key, known));
    }
  }
  return {};
}

Result<> XmlElement::allowChildren(const std::vector<std::string>& known) const {
  for (const XmlElement& child : children) {
    if (std::ranges::find(known, child.name) == known.end()) {
      return fail(child.where, "<{}> cannot hold <{}>{}", name, child.name, didYouMean(child.name, known));
    }
  }
  return {};
}

Result<XmlElement> parseXml(std::string_view text, const std::string& file) {
  tinyxml2::XMLDocument document;
  if (document.Parse(text.data(), text.size()) != tinyxml2::XML_SUCCESS) {
    if (const size_t marker = text.find("\n<<<<<<< "); marker != std::string_view::npos) {
      const auto line = static_cast<int>(std::ranges::count(text.substr(0, marker), '\n')) + 2;
      return fail({file, line}, "the file holds merge conflict markers");
    }
    const bool endsInTag = text.rfind('<') + 1 > text.rfind('>') + 1;
    return fail({file, document.ErrorLineNum()}, "not well-formed XML: {}",
                endsInTag ? "the file is cut short" : describeXmlError(document.ErrorID()));
  }
  const tinyxml2::XMLElement* root = document.RootElement();
  if (!root) return fail({file}, "the file holds no XML element");
  if (const auto* second = root->NextSiblingElement()) {
    return fail({file, second->GetLineNum()}, "<{}> stands outside the root element <{}>", second->Name(),
                root->Name());
  }
  XmlElement copy = copyElement(*root, file);
  TRY(checkValuesAreUtf8(copy));
  return copy;
}

std::string toXml(const XmlElement& root) {
  TwoSpacePrinter printer;
  printElement(root, printer);
  return printer.CStr();
}

Result<std::vector<double>> parseNumberList(std::string_view text, const Location& where,
                                            std::string_view what) {
  const std::vector<std::string> groups = splitWords(text);
  const auto hasInnerComma = [](const std::string& group) { return splitWords(group, ",").size() > 1; };
  const auto touchesComma = [](const std::string& group) {
    return group.ends_with(',') || group.starts_with(',');
  };
  if (groups.size() > 1 && std::ranges::any_of(groups, hasInnerComma) &&
      std::ranges::none_of(groups, touchesComma)) {
    return fail(where, "{} is '{}', which seems to have decimal commas; write decimal points", what, text);
  }
  std::vector<double> values;
  for (const std::string& word : splitWords(text, " \t\r\n,")) {
    const auto value = parseNumber(word);
    if (!value || !std::isfinite(*value))
      return fail(where, "{} holds '{}', which is not a number", what, word);
    values.push_back(*value);
  }
  return values;
}

}  // namespace shadetrim
