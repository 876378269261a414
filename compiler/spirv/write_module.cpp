#include "compiler/spirv/write_module.h"

#include <algorithm>
#include <array>

#include "compiler/spirv/declarations.h"
#include "runtime/pack/specializer/opcodes.h"

namespace shadetrim {

using ir::Id;

class ModuleWriter::Pass {
 public:
  Pass(ModuleWriter& writer, const ir::Module& module)
      : writer_(writer), module_(module), written_(module.size()) {
    if (writer.sharedSize_ == 0) writer.sharedSize_ = module.size();
    writer.ids_.resize(writer.sharedSize_);
    writer.ids_.resize(std::max(writer.sharedSize_, module.size()));
    writer.labels_.resize(std::max(writer.labels_.size(), module.constructs.size()));
  }

  Words write(std::span<const Id> globals, bool withCode) {
    functionId(0);
    // Writing a function adds those that it calls.
    for (size_t next = 0; next < functionOrder_.size();) writeFunction(functionOrder_[next++], withCode);
    for (const Id global : globals) use(global);

    Words words = {SpvMagicNumber, module_.version, 0, 0, 0};
    for (const uint32_t capability : module_.capabilities)
      appendInstruction(words, SpvOpCapability, std::array{capability});
    std::vector<std::string> extensions = module_.extensions;
    if (module_.sourceLanguage == SpvSourceLanguageHLSL)
      extensions.insert(extensions.end(), {"SPV_GOOGLE_hlsl_functionality1", "SPV_GOOGLE_user_type"});
    for (const std::string& extension : extensions) appendWithText(words, SpvOpExtension, {}, extension);
    words.insert(words.end(), imports_.begin(), imports_.end());
    appendInstruction(words, SpvOpMemoryModel,
                      std::array<uint32_t, 2>{module_.addressingModel, SpvMemoryModelGLSL450});
    Words entry = {module_.executionModel, functionId(0)};
    appendString(entry, "main");
    entry.insert(entry.end(), interface_.begin(), interface_.end());
    appendInstruction(words, SpvOpEntryPoint, entry);
    for (Words mode : module_.executionModes) {
      mode.insert(mode.begin(), functionId(0));
      appendInstruction(words, SpvOpExecutionMode, mode);
    }
    words.insert(words.end(), strings_.begin(), strings_.end());
    appendInstruction(
        words, SpvOpSource,
        std::array{module_.sourceLanguage, module_.sourceLanguage == SpvSourceLanguageHLSL ? 500U : 450U});
    for (const Words* section : {&names_, &decorations_, &globals_, &functions_})
      words.insert(words.end(), section->begin(), section->end());
    words[spirvBoundWord] = writer_.nextId_;
    return words;
  }

 private:
  struct Edge {
    uint32_t from = 0;
    Id jump = 0;  // whose operands it carries
  };
  struct OpenConstruct {
    std::vector<Edge> exits;
    std::vector<Edge> continues;
    std::optional<Edge> back;
  };
  // The labels of a construct, counted from its first. Its blocks' follow.
  enum Label : uint32_t { Merge, Header, Continuing, FirstBlock };

  static void appendWithText(Words& words, uint32_t op, Words operands, std::string_view text) {
    appendString(operands, text);
    appendInstruction(words, op, operands);
  }

  uint32_t idOf(Id id) {
    return writer_.ids_[id] != 0 ? writer_.ids_[id] : writer_.ids_[id] = writer_.nextId_++;
  }
  uint32_t otherId(Words key) {
    uint32_t& id = writer_.others_[std::move(key)];
    return id != 0 ? id : id = writer_.nextId_++;
  }
  uint32_t label(uint32_t construct, uint32_t which) {
    uint32_t& first = writer_.labels_[construct];
    if (first == 0)
      writer_.nextId_ = (first = writer_.nextId_) + FirstBlock +
                        static_cast<uint32_t>(module_.constructs[construct].blocks.size());
    return first + which;
  }
  uint32_t functionId(uint32_t index) {
    if (std::ranges::count(functionOrder_, index) == 0) functionOrder_.push_back(index);
    return otherId({SpvOpFunction, index});
  }
  /// A type or constant that the module itself may lack.
  uint32_t extra(uint32_t op, uint32_t type, const Words& operands) {
    Words key = {op, type};
    key.insert(key.end(), operands.begin(), operands.end());
    const uint32_t id = otherId(key);
    if (std::ranges::count(extras_, id) != 0) return id;
    extras_.push_back(id);
    Words all = type != 0 ? Words{type, id} : Words{id};
    all.insert(all.end(), operands.begin(), operands.end());
    appendInstruction(globals_, op, all);
    return id;
  }

  void annotate(Id id) {
    const ir::Instruction& instruction = module_[id];
    const uint32_t target = idOf(id);
    if (instruction.name != 0) appendWithText(names_, SpvOpName, {target}, module_.names[instruction.name]);
    const auto decorate = [&](uint32_t decoration) {
      appendInstruction(decorations_, SpvOpDecorate, std::array{target, decoration});
    };
    const bool computesFloats =
        instruction.op == SpvOpExtInst || (instruction.op >= SpvOpFNegate && instruction.op <= SpvOpDot);
    if (instruction.has(ir::Relaxed)) decorate(SpvDecorationRelaxedPrecision);
    if (instruction.has(ir::Precise) && computesFloats &&
        module_[module_.scalarTypeOf(instruction.type)].op == SpvOpTypeFloat)
      decorate(SpvDecorationNoContraction);
    if (instruction.has(ir::NonUniform)) decorate(SpvDecorationNonUniform);
    const auto found =
        instruction.has(ir::Floating) ? module_.annotations.find(id) : module_.annotations.end();
    if (found == module_.annotations.end()) return;
    for (std::span<const uint32_t> rest = found->second; !rest.empty();
         rest = rest.subspan(rest[0] >> SpvWordCountShift)) {
      Words& section = (rest[0] & SpvOpCodeMask) == SpvOpMemberName ? names_ : decorations_;
      section.insert(section.end(), rest.begin(), rest.begin() + (rest[0] >> SpvWordCountShift))[1] = target;
    }
  }

  // The id of an operand. What floats is written when it is first used.
  uint32_t use(Id id) {
    const ir::Instruction& instruction = module_[id];
    if (!instruction.has(ir::Floating)) return idOf(id);
    const bool isOperation = shapeOf(instruction.op).role == Role::Pure;
    if (isOperation && functionIndex_ > 1) {
      const auto [own, isNew] = ownCopies_.try_emplace(id);
      if (isNew) write(id, prologue_, own->second = writer_.nextId_++);
      return own->second;
    }
    if (written_[id]) return idOf(id);
    written_[id] = true;
    const bool isReference = instruction.op == SpvOpTypePointer &&
                             module_.operand(id, 0) == SpvStorageClassPhysicalStorageBuffer &&
                             module_[module_.operand(id, 1)].op == SpvOpTypeStruct;
    // Buffer references may form cycles, so they are announced, and declared once no other type is open.
    ++openTypes_;
    if (isReference) {
      appendInstruction(globals_, SpvOpTypeForwardPointer,
                        std::array<uint32_t, 2>{idOf(id), SpvStorageClassPhysicalStorageBuffer});
      announced_.push_back(id);
    } else {
      if (instruction.type != 0) --openTypes_;
      write(id,
            isOperation                            ? prologue_
            : instruction.op == SpvOpExtInstImport ? imports_
                                                   : globals_,
            idOf(id));
      if (instruction.type != 0) ++openTypes_;
    }
    while (openTypes_ == 1 && !announced_.empty()) {
      const Id pointer = announced_.back();
      announced_.pop_back();
      write(pointer, globals_, idOf(pointer));
    }
    --openTypes_;
    if (instruction.op == SpvOpVariable &&
        (module_.storageOf(id) == SpvStorageClassInput || module_.storageOf(id) == SpvStorageClassOutput))
      interface_.push_back(idOf(id));
    return idOf(id);
  }

  void write(Id id, Words& section, uint32_t result) {
    const ir::Instruction& instruction = module_[id];
    const size_t start = scratch_.size();
    const auto push = [&](uint32_t word) { scratch_.push_back(word); };
    if (instruction.type != 0) push(use(instruction.type));
    if (result != 0) push(result);
    if (instruction.op == SpvOpFunctionCall) push(functionId(instruction.target));
    for (uint32_t i = 0; i < instruction.count; ++i)
      push(instruction.isLiteral(i) ? module_.operand(id, i) : use(module_.operand(id, i)));
    // Unoptimized code keeps the variables that promotion would have started at zero.
    const bool startsAtZero =
        instruction.op == SpvOpVariable && instruction.count == 1 && module_.functions.size() > 1 &&
        (module_.storageOf(id) == SpvStorageClassFunction || module_.storageOf(id) == SpvStorageClassPrivate);
    if (startsAtZero) push(extra(SpvOpConstantNull, use(module_.pointeeOf(id)), {}));
    appendInstruction(section, instruction.op, std::span(scratch_).subspan(start));
    scratch_.resize(start);
    if (result != 0 && result == writer_.ids_[id]) annotate(id);
  }

  void writeLine(const ir::Instruction& instruction) {
    if (instruction.origin >= module_.lines.size() || instruction.origin == 0) return;
    const ir::SourceLine& line = module_.lines[instruction.origin];
    if (line.file == 0 || (line.file == line_.file && line.line == line_.line)) return;
    const uint32_t file = otherId({SpvOpString, line.file});
    if (std::ranges::count(extras_, file) == 0) {
      extras_.push_back(file);
      appendWithText(strings_, SpvOpString, {file}, module_.names[line.file]);
    }
    appendInstruction(code_, SpvOpLine, std::array{file, line.line, 0U});
    line_ = line;
  }

  void emit(uint32_t op, std::initializer_list<uint32_t> operands) { appendInstruction(code_, op, operands); }
  void begin(uint32_t blockLabel) {
    emit(SpvOpLabel, {label_ = blockLabel});
    line_ = {};
  }

  void writePhis(const std::vector<Id>& parameters, const std::vector<Edge>& edges) {
    for (uint32_t i = 0; i < parameters.size(); ++i) {
      Words operands = {use(module_[parameters[i]].type), idOf(parameters[i])};
      for (const Edge& edge : edges)
        operands.insert(operands.end(), {use(module_.operand(edge.jump, i)), edge.from});
      appendInstruction(code_, edges.empty() ? SpvOpUndef : SpvOpPhi, operands);
      annotate(parameters[i]);
    }
  }

  // Notes the edge of a jump that leaves the current block, and returns where it goes.
  uint32_t take(Id jump) {
    const uint32_t construct = module_[jump].target;
    OpenConstruct& open = open_[construct];
    const Edge edge{label_, jump};
    switch (module_[jump].op) {
      case ir::OpExit: open.exits.push_back(edge); return label(construct, Merge);
      case ir::OpContinue: open.continues.push_back(edge); return label(construct, Continuing);
      default: open.back = edge; return label(construct, Header);
    }
  }

  bool isOnlyExit(const ir::Block& block, uint32_t construct) const {
    return block.code.size() == 1 && module_[block.code[0]].op == ir::OpExit &&
           module_[block.code[0]].target == construct;
  }

  /// For `if (c) break;` and its opposite: the arm that leaves the loop.
  std::optional<size_t> leavingArm(Id id, uint32_t loop) const {
    for (size_t arm = 0; arm < 2 && module_[id].op == ir::OpIf && module_.constructOf(id).results.empty();
         ++arm) {
      const std::vector<ir::Block>& arms = module_.constructOf(id).blocks;
      if (isOnlyExit(arms[arm], loop) && isOnlyExit(arms[1 - arm], module_[id].target)) return arm;
    }
    return std::nullopt;
  }

  void writeLoopTest(Id test, size_t arm, uint32_t onward) {
    const uint32_t out = take(module_.constructOf(test).blocks[arm].code[0]);
    emit(SpvOpBranchConditional,
         {use(module_.operand(test, 0)), arm == 0 ? out : onward, arm == 0 ? onward : out});
  }

  void writeIf(Id id) {
    const uint32_t index = module_[id].target;
    const ir::Construct& construct = module_.constructs[index];
    const std::array isBare = {
        isOnlyExit(construct.blocks[0], index) && !isOnlyExit(construct.blocks[1], index),
        isOnlyExit(construct.blocks[1], index)};
    const auto start = [&](uint32_t arm) {
      return isBare[arm] ? take(construct.blocks[arm].code[0]) : label(index, FirstBlock + arm);
    };
    emit(SpvOpSelectionMerge, {label(index, Merge), construct.control});
    emit(SpvOpBranchConditional, {use(module_.operand(id, 0)), start(0), start(1)});
    for (uint32_t arm = 0; arm < 2; ++arm) {
      if (isBare[arm]) continue;
      begin(label(index, FirstBlock + arm));
      writeCode(construct.blocks[arm].code);
    }
  }

  bool isLeftFromSwitch(const ir::Block& block, uint32_t once, bool isInSwitch) const {
    return std::ranges::any_of(block.code, [&](Id id) {
      if (module_[id].op == ir::OpExit) return isInSwitch && module_[id].target == once;
      if (!module_[id].isConstruct() || module_[id].op == ir::OpLoop) return false;
      return std::ranges::any_of(module_.constructOf(id).blocks, [&](const ir::Block& inner) {
        return isLeftFromSwitch(inner, once, isInSwitch || module_[id].op != ir::OpIf);
      });
    });
  }

  // A block that runs once is a switch without cases, or a loop if a jump must leave another switch for it.
  void writeSwitch(Id id) {
    const uint32_t index = module_[id].target;
    const ir::Construct& construct = module_.constructs[index];
    const bool isLoop = module_[id].op == ir::OpOnce && isLeftFromSwitch(construct.blocks[0], index, false);
    if (isLoop) {
      emit(SpvOpBranch, {label(index, Header)});
      begin(label(index, Header));
      emit(SpvOpLoopMerge, {label(index, Merge), label(index, Continuing), 0});
      emit(SpvOpBranch, {label(index, FirstBlock)});
    } else {
      Words operands = {use(module_[id].op == ir::OpOnce ? module_.onceSelector : module_.operand(id, 0)),
                        label(index, FirstBlock)};
      for (uint32_t i = 1; i < construct.blocks.size(); ++i) {
        for (const uint32_t value : construct.blocks[i].caseValues)
          operands.insert(operands.end(), {value, label(index, FirstBlock + i)});
      }
      emit(SpvOpSelectionMerge, {label(index, Merge), construct.control});
      appendInstruction(code_, SpvOpSwitch, operands);
    }
    for (uint32_t i = 0; i < construct.blocks.size(); ++i) {
      begin(label(index, FirstBlock + i));
      writeCode(construct.blocks[i].code);
    }
    if (!isLoop) return;
    begin(label(index, Continuing));
    emit(SpvOpBranch, {label(index, Header)});
  }

  void writeContinuing(Id id) {
    const uint32_t index = module_[id].target;
    const ir::Block& block = module_.constructs[index].blocks[1];
    const std::span<const Id> code = block.code;
    begin(label(index, Continuing));
    if (open_[index].continues.empty()) return emit(SpvOpBranch, {label(index, Header)});
    writePhis(block.parameters, open_[index].continues);
    const std::optional<size_t> arm =
        code.size() > 1 ? leavingArm(code[code.size() - 2], index) : std::nullopt;
    writeCode(code.first(code.size() - (arm ? 2 : 1)));
    if (arm) return writeLoopTest(code[code.size() - 2], *arm, take(code.back()));
    if (module_[code.back()].op == ir::OpRepeat) return emit(SpvOpBranch, {take(code.back())});
    if (module_[code.back()].op != ir::OpExit) return emit(SpvOpBranch, {label(index, Header)});
    // A loop must have its back edge, even one that is never taken.
    emit(SpvOpBranchConditional, {use(module_.falseConstant), label(index, Header), take(code.back())});
  }

  void writeLoop(Id id) {
    const uint32_t index = module_[id].target;
    const ir::Construct& loop = module_.constructs[index];
    const std::vector<Id>& parameters = loop.blocks[0].parameters;
    emit(SpvOpBranch, {label(index, Header)});
    const Edge entry{label_, id};
    begin(label(index, Header));
    const size_t phis = code_.size();
    writePhis(parameters, {entry, entry});
    std::span<const Id> code = loop.blocks[0].code;
    const auto test = std::ranges::find_if(code, [&](Id inner) { return module_[inner].isConstruct(); });
    const std::optional<size_t> arm = test != code.end() ? leavingArm(*test, index) : std::nullopt;
    if (arm) writeCode({code.begin(), test});
    emit(SpvOpLoopMerge, {label(index, Merge), label(index, Continuing),
                          loop.control & (SpvLoopControlUnrollMask | SpvLoopControlDontUnrollMask)});
    if (arm) writeLoopTest(*test, *arm, label(index, FirstBlock));
    if (!arm) emit(SpvOpBranch, {label(index, FirstBlock)});
    begin(label(index, FirstBlock));
    writeCode(arm ? std::span<const Id>(test + 1, code.end()) : code);
    writeContinuing(id);
    const Edge back = open_[index].back.value_or(Edge{label_, id});
    for (uint32_t i = 0; i < parameters.size(); ++i) {
      const uint32_t value = use(module_.operand(back.jump, i));
      code_[phis + 7 * size_t{i} + 5] = value;
      code_[phis + 7 * size_t{i} + 6] = back.from;
    }
  }

  void writeCode(std::span<const Id> code) {
    for (const Id id : code) {
      const ir::Instruction& instruction = module_[id];
      if (instruction.op == SpvOpNop) {
        idOf(id);
      } else if (instruction.isJump()) {
        emit(SpvOpBranch, {take(id)});
      } else if (instruction.op == SpvOpVariable) {
        write(id, variables_, idOf(id));
      } else if (!instruction.isConstruct()) {
        writeLine(instruction);
        write(id, code_, instruction.type != 0 ? idOf(id) : 0);
      } else {
        if (instruction.op == ir::OpIf) writeIf(id);
        if (instruction.op == ir::OpLoop) writeLoop(id);
        if (instruction.op == ir::OpSwitch || instruction.op == ir::OpOnce) writeSwitch(id);
        begin(label(instruction.target, Merge));
        writePhis(module_.constructOf(id).results, open_[instruction.target].exits);
        open_.erase(instruction.target);
      }
    }
  }

  void writeFunction(uint32_t index, bool withCode) {
    const ir::Function& function = module_.functions[index];
    ++functionIndex_;
    Words signature = {use(function.returnType)};
    for (const Id parameter : function.body.parameters) signature.push_back(use(module_[parameter].type));
    appendInstruction(
        functions_, SpvOpFunction,
        std::array{signature[0], functionId(index), 0U, extra(SpvOpTypeFunction, 0, signature)});
    if (function.name != 0)
      appendWithText(names_, SpvOpName, {functionId(index)}, module_.names[function.name]);
    for (const Id parameter : function.body.parameters) write(parameter, functions_, idOf(parameter));
    appendInstruction(functions_, SpvOpLabel, std::array{label_ = otherId({SpvOpLabel, index})});
    if (withCode) writeCode(function.body.code);
    if (!withCode) emit(SpvOpReturn, {});
    for (Words* section : {&variables_, &prologue_, &code_}) {
      functions_.insert(functions_.end(), section->begin(), section->end());
      section->clear();
    }
    appendInstruction(functions_, SpvOpFunctionEnd, {});
    ownCopies_.clear();
  }

  ModuleWriter& writer_;
  const ir::Module& module_;
  std::vector<bool> written_;
  std::vector<uint32_t> functionOrder_;
  std::vector<uint32_t> extras_;
  std::unordered_map<Id, uint32_t> ownCopies_;  // of floating operations, in a function other than the first
  std::unordered_map<uint32_t, OpenConstruct> open_;
  std::vector<Id> announced_;
  Words imports_, interface_, strings_, names_, decorations_, globals_, functions_;
  Words variables_, prologue_, code_, scratch_;
  ir::SourceLine line_;
  uint32_t label_ = 0;
  size_t functionIndex_ = 0;
  int openTypes_ = 0;
};

Words ModuleWriter::write(const ir::Module& module, std::span<const Id> globals, bool withCode) {
  return Pass(*this, module).write(globals, withCode);
}

}  // namespace shadetrim
