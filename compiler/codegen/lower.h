#pragma once

#include <deque>

#include "compiler/codegen/expression.h"
#include "compiler/codegen/material.h"
#include "compiler/codegen/program.h"

namespace shadetrim {

constexpr size_t maxGraphValues = 200'000;

/// The name of a custom interpolator in the library's structs.
std::string interpolatorField(const Graph& graph, size_t interpolator);

/// Turns nodes into statements as outputs ask for them, so that nothing else is compiled.
class Lowering {
 public:
  Lowering(const TypedGraph& graph, Material& material, UniqueNames& names, Sources& sources);

  /// The value of TypedGraph::main.outputs[index]. Fails if the stage cannot compute it.
  Result<Operand> lowerOutput(size_t index, ValueType type, Stage stage, const std::string& name);
  const Program& program() const { return program_; }
  const UniqueNames& names() const { return names_; }

 private:
  /// The graph itself, or one call of a sub-graph.
  struct Call {
    const TypedBody* body = nullptr;
    size_t parent = 0;
    size_t callingNode = 0;  // in the parent
    size_t depth = 0;
    bool half = false;
    std::string prefix;  // of its variables
    std::map<size_t, size_t> callOfNode;
  };

  struct Port {
    size_t call = 0;
    size_t node = 0;
    size_t output = 0;

    auto operator<=>(const Port&) const = default;
  };

  const Node& nodeAt(const Port& port) const { return (*calls_[port.call].body->nodes)[port.node]; }
  const TypedNode& typedAt(const Port& port) const { return calls_[port.call].body->typed[port.node]; }
  bool isHalf(const Port& port) const;
  std::string takeVariable(const Port& port);

  // These return a stand-in for a value that is not lowered yet, and note it in missing_.
  Result<Operand> valueOf(const Port& port);
  Result<Operand> valueOf(size_t call, const Source& source);
  Result<Operand> inputOf(const Port& port, size_t input);
  Result<Operand> builtin(const std::string& name);
  ExpressionScope scopeOf(const Port& port);

  // These do nothing lasting if something was missing, and are then tried again.
  Result<> lowerMissing();
  Result<> lower(const Port& port);
  Result<> lowerExpression(const Port& port);
  Result<> lowerKeyword(const Port& port);
  Result<> lowerFunctionCall(const Port& port);
  Result<> lowerSubgraphOutput(const Port& port);
  Result<> passOn(const Port& port, size_t input);
  Result<size_t> callMadeBy(const Port& port);

  Operand store(Expression expression, Statement statement, bool half);
  Statement statementFor(const Port& port) const;
  size_t add(Statement statement, std::optional<Stage> onlyStage = {});

  const TypedGraph& graph_;
  Material& material_;
  UniqueNames& names_;
  Sources& sources_;
  Program program_;
  std::deque<Call> calls_;
  std::map<Port, std::optional<Operand>> values_;  // empty: it waits for its inputs
  std::map<std::string, std::optional<Operand>> builtins_;
  std::map<std::pair<size_t, bool>, size_t> functionInstances_;
  std::vector<Port> missing_;
};

}  // namespace shadetrim
