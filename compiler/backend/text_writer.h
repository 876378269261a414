#pragma once

#include <algorithm>
#include <spirv_cross/spirv_glsl.hpp>

#include "compiler/backend/formula_printer.h"

namespace shadetrim {

/// One of SPIRV-Cross's compilers, which writes the declarations, the control flow and the use of resources,
/// joined with our formulas and the source's names.
template <class Compiler>
class TextWriter : public Compiler {
 public:
  /// The formulas must outlive this.
  TextWriter(const Formulas& formulas, Locals locals, TextTarget target)
      : Compiler(formulas.reducedProgram()),
        formulas_(formulas),
        names_(std::move(locals.names)),
        printer_(formulas, target, names_, [this](uint32_t id, bool enclosed) {
          return enclosed ? this->to_enclosed_unpacked_expression(id) : this->to_unpacked_expression(id);
        }) {
    for (uint32_t id = 0; id < names_.size(); ++id) {
      if (formulas.isKnownOutside(id) && !names_[id].empty()) this->set_name(id, names_[id]);
    }
    foretellVariables(locals);
    foretellControlFlow(locals);
    keepSwitchesThatContinue();
  }

 private:
  // SPIRV-Cross writes a switch without cases as `do ... while (false)`, which would catch the `continue`.
  void keepSwitchesThatContinue() {
    for (const uint32_t header : formulas_.flow().switchesThatContinueLoops()) {
      spirv_cross::SPIRBlock& block = blockOf(header);
      if (block.cases_32bit.empty()) block.cases_32bit.push_back({0, block.default_block});
    }
  }

  // SPIRV-Cross writes the whole program again each time a guess of its own turns out wrong. These two tell
  // it beforehand what it would learn. Whatever they miss, it still finds.
  void foretellVariables(const Locals& locals) {
    for (uint32_t id = 0; id < locals.hasVariable.size(); ++id) {
      if (formulas_.isKnownOutside(id) && (locals.hasVariable[id] || formulas_[id].hasVariable))
        this->forced_temporaries.insert(id);
    }
    for (const auto& [header, type, id] : locals.ofLoops) {
      blockOf(header).declare_temporary.emplace_back(type, id);
      this->hoisted_temporaries.insert(id);
    }
    for (const uint32_t id : locals.copiedForInsertion) this->block_composite_insert_overwrite.insert(id);
  }

  void foretellControlFlow(const Locals& locals) {
    const ControlFlow& flow = formulas_.flow();
    for (const auto& [header, test, step] : flow.loops()) {
      if (locals.declaresAny[header] || locals.declaresAny[test] || !flow.isReached(step))
        blockOf(header).disable_block_optimization = true;
    }
    for (const uint32_t header : flow.switchesThatLeaveLoops()) blockOf(header).need_ladder_break = true;
  }

  spirv_cross::SPIRBlock& blockOf(uint32_t label) {
    return this->template get<spirv_cross::SPIRBlock>(label);
  }

  void emit_spv_amd_gcn_shader_op(uint32_t type, uint32_t id, uint32_t op, const uint32_t* operands,
                                  uint32_t count) override {
    const Formulas::Node& node = formulas_[id];
    if (!node.operation)
      return spirv_cross::CompilerGLSL::emit_spv_amd_gcn_shader_op(type, id, op, operands, count);
    if (!node.isShared) {
      if (names_[id].empty()) names_[id] = '_' + std::to_string(id);
      this->update_name_cache(this->local_variable_names, this->block_names, names_[id]);
      return this->statement(printer_.declaration(id));
    }
    const std::span read(operands, count);
    const bool mayForward =
        std::ranges::all_of(read, [&](uint32_t value) { return this->should_forward(value); });
    const bool mayRepeat =
        node.operation->form == Operation::Form::Extract ||
        (node.operation->form == Operation::Form::Shuffle && node.operands[0] == node.operands[1]);
    this->emit_op(type, id, printer_.expression(id), mayForward, mayRepeat);
    for (const uint32_t value : read) this->inherit_expression_dependencies(id, value);
  }

  const Formulas& formulas_;
  std::vector<std::string> names_;
  FormulaPrinter printer_;
};

}  // namespace shadetrim
