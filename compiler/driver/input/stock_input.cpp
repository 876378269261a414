#include "compiler/driver/input/stock_input.h"

#include "base/error.h"
#include "base/text.h"
#include "compiler/driver/input/graph_input.h"
#include "compiler/unity/stock.h"

namespace shadetrim {

Result<Shader> readStockShader(const std::string& input, const LoadOptions& options, Sources& sources,
                               Diagnostics& warnings) {
  TRY_ASSIGN(const StockCatalog* catalog, StockCatalog::of(sources));
  TRY_ASSIGN(const StockShader stock, catalog->findByName(parseStockInput(input)->name));
  if (stock.graph.empty())
    return fail({input}, "our library has no material in place of {}", stock.fullName());
  TRY_ASSIGN(const std::string_view text, sources.readBuiltin(stock.graph));
  const std::string path = "(built in)/" + stock.graph;
  sources.provide(path, std::string(text));
  TRY_ASSIGN(Shader shader, readGraphShader(path, options, sources, warnings));
  shader.name = stock.fullName();
  shader.path = input;
  shader.outputStem = replaceAll(replaceAll(stock.name, " ", ""), "/", "-");
  return shader;
}

}  // namespace shadetrim
