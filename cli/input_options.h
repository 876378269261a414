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
  LoadOptions loadOptions() const { return {choice.project, includeFolders}; }
};

}  // namespace shadetrim
