#include "LitInput.hlsl"
