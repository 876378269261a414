#include <random>

#include "base/files.h"
#include "base/text.h"
#include "compiler/driver/input/graph_input.h"
#include "compiler/graph/graph_xml.h"
#include "compiler/shader/asset_index.h"
#include "tests/support/graph_corpus.h"
#include "tests/support/graph_probe.h"
#include "tests/support/process.h"

namespace shadetrim::test {
namespace {

/// The project of a graph, but never a folder above its repository, such as a checkout that holds the corpus.
std::string projectInCorpus(const std::string& path) {
  const std::string repository = absolutePath(path.substr(0, path.find('/', corpusPath("unity/").size())));
  const std::string project = findUnityProject(path);
  return project.starts_with(repository) ? project : repository;
}

TEST(ShaderGraphCorpus, EachRefusedFileIsRefusedForItsListedReason) {
  SKIP_WITHOUT_CORPUS();
  for (const auto& [path, reason] : refusedCorpusGraphs()) {
    const std::string messages = messagesOfFile(path, {.project = projectInCorpus(path)});
    EXPECT_THAT(messages.substr(std::min(messages.find("error: "), messages.size())),
                testing::ContainsRegex(reason))
        << path;
  }
}

TEST(ShaderGraphCorpus, EveryOtherGraphCompilesToEveryTargetInOneCall) {
  SKIP_WITHOUT_CORPUS();
  const TemporaryFolder folder;
  const Finished run = compileCorpusGraphs("spirv,hlsl,glsl,essl,msl", folder.path());
  EXPECT_EQ(run.status, 0) << run.err;
  const std::vector<std::string> files = must(listFiles(folder.path()));
  EXPECT_EQ(std::ranges::count(files, "manifest", stemOf), acceptedCorpusGraphs().size());
}

TEST(ShaderGraphCorpus, ImportedXmlGeneratesTheSameSource) {
  SKIP_WITHOUT_CORPUS();
  const TemporaryFolder folder;
  for (const std::string& path : acceptedCorpusGraphs()) {
    Sources sources;
    Diagnostics warnings;
    const std::string xml = writeGraphXml(must(readGraph(path, {}, sources, warnings)), folder.path());
    EXPECT_EQ(generatedSource(folder.write("imported.xml", xml)), generatedSource(path)) << path;
  }
}

TEST(ShaderGraphCorpus, ASeededSamplePassesVerify) {
  SKIP_WITHOUT_CORPUS();
  const std::vector<std::string> graphs = acceptedCorpusGraphs();
  std::mt19937 random(4);
  for (int i = 0; i < 4; ++i) {
    const std::string& path = graphs[random() % graphs.size()];
    const Finished run =
        runShadetrim({"verify", path, "--pass", "ForwardLit", "--sample", "1", "--seed", std::to_string(i)});
    EXPECT_EQ(run.status, 0) << path << "\n" << run.out << run.err;
  }
}

}  // namespace
}  // namespace shadetrim::test
