#pragma once

#include "cli/command.h"
#include "compiler/shader/shader.h"
#include "compiler/variants/selection.h"

namespace shadetrim {

/// The options that say how inputs are read and which variants are meant.
struct InputOptions {
  VariantChoice choice;
  std::vector<std::string> includeFolders;

  void declare(Arguments& arguments);
  /// For commands that take a whole project in place of inputs.
  Result<> requireInputs(const std::vector<std::string>& inputs, Session& session) const;
  LoadOptions loadOptions() const { return {choice.project, includeFolders}; }
};

}  // namespace shadetrim
