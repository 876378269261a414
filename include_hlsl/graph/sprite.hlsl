// What the sprite passes share.
#ifndef SHADETRIM_GRAPH_SPRITE_HLSL
#define SHADETRIM_GRAPH_SPRITE_HLSL

#if !defined(SURFACE_NO_SPRITE_TINT) && !defined(VARYINGS_NEED_COLOR)
#define VARYINGS_NEED_COLOR 1
#endif

#include "../shape_lights.hlsl"
#include "fragment_stage.hlsl"
#include_with_pragmas "vertex_stage.hlsl"

SurfaceData2D ToSurfaceData2D(GeometryInputs IN, SurfaceDescription surface)
{
    half4 color = float4(surface.BaseColor, surface.Alpha);
#ifndef SURFACE_NO_SPRITE_TINT
    color *= IN.VertexColor * unity_SpriteColor;
#endif
    SurfaceData2D surfaceData;
    surfaceData.albedo = color.rgb;
    surfaceData.alpha = color.a;
    surfaceData.mask = surface.SpriteMask;
    surfaceData.normalTS = surface.NormalTS;
    return surfaceData;
}

#endif
