#pragma once

#include "compiler/report/summary.h"
#include "compiler/variants/survey.h"

namespace shadetrim {

Result<ProjectSummary> summarizeProject(Survey& survey);

}  // namespace shadetrim
