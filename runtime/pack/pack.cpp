#include <algorithm>

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "runtime/pack/pack_format.h"
#include "runtime/pack/specializer/specializer.h"

namespace shadetrim {
namespace {

struct VariantAddress {
  size_t pass = 0;
  Key key;
};

template <class Named>
Result<size_t> indexOfName(const std::vector<Named>& items, std::string_view name,
                           const std::string& complaint) {
  const auto found = std::ranges::find(items, name, &Named::name);
  if (found != items.end()) return static_cast<size_t>(found - items.begin());
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const Named& item : items) names.push_back(item.name);
  return fail({}, "{} '{}'{}", complaint, name, didYouMean(name, names));
}

Result<VariantAddress> findVariant(const PackContents& contents, std::string_view passName,
                                   std::span<const std::string> keywords) {
  const ShaderReflection& shader = contents.reflection;
  VariantAddress address;
  TRY_ASSIGN(address.pass,
             indexOfName(shader.passes, passName, fmt::format("shader '{}' has no pass", shader.name)));
  const PassReflection& pass = shader.passes[address.pass];
  const std::string missing =
      fmt::format("pass '{}' of '{}' has no variant \"{}\"", pass.name, shader.name, join(keywords, " "));
  const std::string undeclared = missing + ": it does not declare";
  for (const std::string& keyword : keywords) {
    TRY_ASSIGN(const size_t index, indexOfName(pass.keywords, keyword, undeclared));
    address.key.set(index);
  }
  if (!contents.passes[address.pass].kept.contains(address.key & variantKeywords(pass.keywords))) {
    return fail({}, "{}: it was pruned, or these keywords cannot go together", missing);
  }
  return address;
}

Result<std::vector<uint32_t>> loadProgram(const PackContents& contents, const StageModules& stage,
                                          const Key& key) {
  if (stage.choices.empty()) return std::vector<uint32_t>{};
  const std::optional<uint32_t> chosen = stage.moduleFor(key);
  if (!chosen)
    return fail({}, "the pack of '{}' is damaged: a kept variant has no program", contents.reflection.name);
  const Module& module = contents.modules[*chosen];
  if (!module.indexed) return module.words;
  std::vector<uint32_t> words;
  Specializer(*module.indexed).specialize(key, words);
  return words;
}

}  // namespace

Pack::Pack(PackContents contents) : contents_(std::make_shared<const PackContents>(std::move(contents))) {}

Result<Pack> Pack::open(const std::string& path) {
  TRY_ASSIGN(const std::string bytes, readBytes(path));
  return fromBytes(bytes, path);
}

Result<Pack> Pack::fromBytes(std::string_view bytes, const std::string& name) {
  TRY_ASSIGN(PackContents contents, decodePack(bytes, name));
  return Pack(std::move(contents));
}

const ShaderReflection& Pack::reflection() const {
  return contents_->reflection;
}

const PackContents& Pack::contents() const {
  return *contents_;
}

bool Pack::contains(std::string_view pass, std::span<const std::string> keywords) const {
  return static_cast<bool>(findVariant(*contents_, pass, keywords));
}

Result<Variant> Pack::load(std::string_view pass, std::span<const std::string> keywords) const {
  TRY_ASSIGN(const VariantAddress address, findVariant(*contents_, pass, keywords));
  const auto& [vertexModules, fragmentModules] = contents_->passes[address.pass].stages;
  TRY_ASSIGN(std::vector<uint32_t> vertex, loadProgram(*contents_, vertexModules, address.key));
  TRY_ASSIGN(std::vector<uint32_t> fragment, loadProgram(*contents_, fragmentModules, address.key));
  return describeVariant(contents_->reflection, address.pass, address.key, std::move(vertex),
                         std::move(fragment));
}

}  // namespace shadetrim
