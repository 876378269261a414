#pragma once

#include <map>

#include "tests/support/process.h"

// The `.shadergraph` files under $SHADETRIM_CORPUS/unity, by their full paths.
namespace shadetrim::test {

/// Those in tests/data/graphs/corpus_refusals.tsv, each with a pattern of its error.
std::map<std::string, std::string> refusedCorpusGraphs();
std::vector<std::string> acceptedCorpusGraphs();

/// One variant of the main pass of each accepted graph, in one call on one thread.
Finished compileCorpusGraphs(const std::string& targets, const std::string& folder);

}  // namespace shadetrim::test
