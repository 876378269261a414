#pragma once

#include "base/formats/xml.h"
#include "compiler/variants/profile.h"

namespace shadetrim {

std::vector<std::string> ruleElementNames();

/// Appends what one element of a profile says. A list of keywords gives one rule for each, so that a shader
/// that lacks one of them still obeys the rest.
Result<> readRules(const XmlElement& element, bool builtIn, std::vector<Rule>& rules);

}  // namespace shadetrim
