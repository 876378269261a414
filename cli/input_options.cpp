#include "cli/input_options.h"

namespace shadetrim {

void InputOptions::declare(Arguments& arguments) {
  arguments
      .option("--profile", choice.profile, "Which variants to keep: default, all, mobile, desktop or a file")
      .valueName("NAME|FILE");
  arguments.option("--project", choice.project, "Unity project whose settings and materials decide")
      .valueName("DIR");
  arguments.option("--platform", choice.platform, "Whose stripping rules a project gets")
      .oneOf({"desktop", "mobile", "mobile-xr"});
  arguments.option("--pass", choice.passes, "Only this pass; repeatable").valueName("NAME");
  arguments
      .option("--variant", choice.variants, "Exactly this variant, as \"K1 K2\"; repeatable; \"\" is all off")
      .valueName("KEYWORDS");
  arguments.option("--sample", choice.sample, "Up to N kept variants a pass, drawn uniformly").atLeast(1);
  arguments.option("--seed", choice.seed, "Seed for --sample");
  arguments.option("--max-variants", choice.maxVariants, "Refuse a pass that keeps more (default 1000000)")
      .atLeast(1);
  arguments.option("-I,--include", includeFolders, "Also look here for includes and sub-graphs; repeatable")
      .valueName("DIR");
}

Result<> InputOptions::requireInputs(const std::vector<std::string>& inputs, Session& session) const {
  if (inputs.empty() && choice.project.empty())
    return session.wrongUsage("name an input or a --project (see --help)");
  return {};
}

}  // namespace shadetrim
