#include "tests/support/graph_corpus.h"

#include "base/files.h"
#include "base/text.h"
#include "tests/support/results.h"

namespace shadetrim::test {

std::map<std::string, std::string> refusedCorpusGraphs() {
  std::map<std::string, std::string> refused;
  for (const std::string& line :
       splitWords(must(readText(sourcePath("tests/data/graphs/corpus_refusals.tsv"))), "\n")) {
    const std::vector<std::string> columns = splitWords(line, "\t");
    refused[corpusPath("unity/" + columns.at(0))] = columns.at(1);
  }
  return refused;
}

std::vector<std::string> acceptedCorpusGraphs() {
  const std::map<std::string, std::string> refused = refusedCorpusGraphs();
  std::vector<std::string> files = must(listFiles(corpusPath("unity")));
  std::erase_if(files, [&](const std::string& file) {
    return extensionOf(file) != ".shadergraph" || refused.contains(file);
  });
  return files;
}

Finished compileCorpusGraphs(const std::string& targets, const std::string& folder) {
  std::vector<std::string> arguments = acceptedCorpusGraphs();
  arguments.insert(arguments.begin(), "compile");
  arguments.insert(arguments.end(), {"--pass", "ForwardLit", "--pass", "Fullscreen", "--variant", "",
                                     "--target", targets, "--validate", "all", "-j", "1", "-o", folder});
  return runShadetrim(arguments);
}

}  // namespace shadetrim::test
