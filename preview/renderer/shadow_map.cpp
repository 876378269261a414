#include "preview/renderer/shadow_map.h"

#include <algorithm>

#include "runtime/lighting/packing_math.h"

namespace shadetrim {
namespace {

gpu::Rect squareOf(const ShadowSlice& slice) {
  return {slice.x, slice.y, slice.size, slice.size};
}

/// In texels of slope. The library's bias covers a filter's core; this covers its rim, and all of it for a
/// point light, which has no bias along the normal.
float slopeBiasOf(const Light& light) {
  constexpr float ofPointLight[] = {2, 3, 4.5F, 6};
  return light.depthBias *
         (light.type == LightType::Point ? ofPointLight[static_cast<size_t>(light.shadowFilter)] : 1);
}

std::vector<double> rowsOf(const Matrix4& matrix) {
  const Matrix4 rows = packing::fromGlm(glm::transpose(packing::toGlm(matrix)));
  return {rows.begin(), rows.end()};
}

Result<> drawCaster(Frame& frame, const DrawItem& item, const ShadowViews& views,
                    const ShadowSettings& atlas) {
  std::vector<ShadowSlice> slices;
  std::ranges::copy_if(views.slices, std::back_inserter(slices), [&](const ShadowSlice& slice) {
    return mayShowIn(slice.worldToClip, item.place.bounds);
  });
  if (slices.empty()) return {};
  const Light& light = views.light;
  const bool sun = light.type == LightType::Directional;
  std::vector<std::string> wished;
  if (!sun) wished.emplace_back("_CASTING_PUNCTUAL_LIGHT_SHADOW");
  if (frame.scene.shadows.oneDraw) wished.emplace_back("_SHADOW_SLICES_INSTANCED");
  TRY_ASSIGN(const gpu::Program program,
             frame.programFor(item, *item.material->shader->findPass({"ShadowCaster"}), wished));
  const Variant& variant = gpu::variantOf(program);
  const bool instanced = std::ranges::count(variant.keywords, "_SHADOW_SLICES_INSTANCED") > 0;

  gpu::Inputs own;
  gpu::Draw draw = frame.drawOf(item, program);
  draw.inputs.push_back(&own);
  if (item.object->casting == ShadowCasting::TwoSided) draw.state->cull = CullMode::Off;
  draw.slopeBias = slopeBiasOf(light);
  const size_t together = instanced ? maxSlicesPerDraw : 1;
  for (size_t first = 0; first < slices.size(); first += together) {
    draw.instances = std::min(together, slices.size() - first);
    TRY_ASSIGN(const ShadowCasterBuffer buffer,
               packShadowCaster(light, std::span(slices).subspan(first, draw.instances), atlas));
    own.setBuffer("ShadowCasterSlices", buffer);
    if (!instanced) {
      // What a caster that was written for URP reads.
      own.values["unity_MatrixVP"] = rowsOf(slices[first].worldToClip);
      own.values[sun ? "_LightDirection" : "_LightPosition"] = {buffer.light.begin(), buffer.light.end()};
      draw.viewport = squareOf(slices[first]);
    }
    frame.commands.draw(draw);
    ++frame.shadowDraws;
  }
  return {};
}

Result<> drawCasters(Frame& frame, std::span<const DrawItem* const> casters,
                     std::span<const ShadowViews> views, const ShadowSettings& atlas) {
  for (const ShadowViews& ofLight : views) {
    for (const DrawItem* item : casters) TRY(drawCaster(frame, *item, ofLight, atlas));
  }
  return {};
}

/// The bytes of all that a picture depends on.
struct Fingerprint {
  template <class... T>
  void add(const T&... values) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): a pointer counts by its address
    (bytes.append(reinterpret_cast<const char*>(&values), sizeof(T)), ...);
  }
  void addInputs(const gpu::Inputs& inputs, std::vector<gpu::Texture>& held) {
    for (const auto& [name, buffer] : inputs.buffers)
      add(hashOf(name), hashOf({reinterpret_cast<const char*>(buffer.data()), buffer.size()}));
    for (const auto& [name, numbers] : inputs.values) {
      bytes += name;
      for (const double number : numbers) add(number);
    }
    for (const auto& [name, texture] : inputs.textures) add(hashOf(name), held.emplace_back(texture).get());
  }

  std::string bytes;
};

Hash fingerprintOf(const DrawItem& item, std::vector<gpu::Texture>& held) {
  const FrameMaterial& material = *item.material;
  Fingerprint print;
  print.add(item.mesh.get(), material.shader, item.place.toWorld, item.object->casting,
            material.description.exactKeywords);
  for (const Matrix4& bone : item.place.bones) print.add(bone);
  for (const std::string& keyword : material.description.keywords) print.add(hashOf(keyword));
  print.addInputs(material.inputs, held);
  print.addInputs(material.description.overrides, held);
  return hashOf(print.bytes);
}

}  // namespace

Result<gpu::Texture> ShadowMap::updateKept(Frame& frame, std::span<const ShadowViews> views,
                                           const ShadowSettings& atlas,
                                           std::span<const DrawItem* const> casters) {
  TRY_ASSIGN(const gpu::Texture texture,
             frame.assets.target(name_ + ", kept", atlas.width, atlas.height, gpu::Format::Depth));
  if (texture != keptTexture_) drawn_.clear();
  keptTexture_ = texture;

  std::vector<gpu::Texture> held;
  std::vector<Hash> ofCasters;
  for (const DrawItem* item : casters) ofCasters.push_back(fingerprintOf(*item, held));
  std::vector<ShadowViews> stale;
  decltype(drawn_) drawn;
  for (const auto& [light, slices] : views) {
    ShadowViews ofLight{light};
    for (const ShadowSlice& slice : slices) {
      Fingerprint print;
      print.add(slice.worldToClip, slice.size, light.type, light.shadowFilter, light.depthBias,
                light.normalBias);
      for (size_t i = 0; i < casters.size(); ++i) {
        if (mayShowIn(slice.worldToClip, casters[i]->place.bounds)) print.add(ofCasters[i]);
      }
      const std::pair corner(slice.x, slice.y);
      drawn[corner] = hashOf(print.bytes);
      if (!drawn_.contains(corner) || drawn_[corner] != drawn[corner]) ofLight.slices.push_back(slice);
    }
    if (!ofLight.slices.empty()) stale.push_back(std::move(ofLight));
  }
  if (!stale.empty()) {
    frame.commands.beginPass(
        {.depth = texture, .clearDepth = drawn_.empty() ? std::optional(frame.farDepth()) : std::nullopt});
    for (const ShadowViews& ofLight : stale) {
      for (const ShadowSlice& slice : ofLight.slices)
        frame.commands.clearDepth(squareOf(slice), frame.farDepth());
    }
    TRY(drawCasters(frame, casters, stale, atlas));
  }
  drawn_ = std::move(drawn);
  hashedTextures_ = std::move(held);
  return texture;
}

Result<gpu::Texture> ShadowMap::draw(Frame& frame, std::span<const ShadowViews> views,
                                     const ShadowSettings& atlas, std::span<const DrawItem* const> kept,
                                     std::span<const DrawItem* const> redrawn) {
  if (!kept.empty() && redrawn.empty()) return updateKept(frame, views, atlas, kept);
  TRY_ASSIGN(const gpu::Texture texture,
             frame.assets.target(name_, atlas.width, atlas.height, gpu::Format::Depth));
  if (kept.empty()) {
    frame.commands.beginPass({.depth = texture, .clearDepth = frame.farDepth()});
  } else {
    TRY_ASSIGN(const gpu::Texture ofKept, updateKept(frame, views, atlas, kept));
    frame.commands.copy(ofKept, texture);
    frame.commands.beginPass({.depth = texture});
  }
  TRY(drawCasters(frame, redrawn, views, atlas));
  return texture;
}

}  // namespace shadetrim
