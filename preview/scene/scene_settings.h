#pragma once

#include "preview/scene/scene.h"
#include "preview/scene/scene_attributes.h"

namespace shadetrim {

/// The elements that a scene holds at most once, and the function that reads each.
const std::map<std::string, void (*)(SceneAttributes&, Scene&)>& sceneSettings();

/// From `look_at`, `direction` or `rotation`; without any, `forward` and `up` stay.
void readAim(SceneAttributes& read, const Float3& position, Float3& forward, Float3& up);

}  // namespace shadetrim
